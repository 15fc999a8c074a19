# Reads QEMU's trace of every instruction, whose lines are like
#     Trace 0: 0x7f1c [00800400/00000c52/00000110/ff020201] q16_mul
# and prints each address that the measured calls ran, its mean count a call, and its function.

$1 != "Trace" { next }
$5 == "count_call" { entering = inside = 0; next }
$5 == "trial_call" { entering = !inside; next }
$5 ~ /^idle_/ { entering = 0; next }

entering {
    entering = 0
    inside = 1
    calls++
}

inside {
    split($4, fields, "/")
    count[fields[2]]++
    name[fields[2]] = NF > 4 ? $5 : "?"
}

END {
    for (address in count) {
        print address, count[address] / calls, name[address]
    }
}
