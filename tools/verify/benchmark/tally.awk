# Reads QEMU's log of the blocks of code that it translates and runs. It prints each address that
# the measured calls ran, its mean count a call, and its function. A block is listed once,
#     IN: q16_mul
#     0x00000c52:  b5f0       push     {r4, r5, r6, r7, lr}
# and each run of it is a line like
#     Trace 0: 0x7f1c [00800400/00000c52/00000110/ff020201] q16_mul
# whose third word tells it from other blocks that start at the same address.

$1 == "Trace" {
    counted = ""
    if (listing != "") {
        addresses[$3] = listing
        name[$3] = NF > 4 ? $5 : "?"
        listing = ""
    }
    if ($5 == "count_call") {
        entering = inside = 0
    } else if ($5 == "trial_call") {
        entering = !inside
    } else if ($5 ~ /^idle_/) {
        entering = 0
    } else if (entering || inside) {
        calls += entering
        entering = 0
        inside = 1
        counted = $3
        runs[counted]++
    }
    next
}

# QEMU's allowance of instructions ran out, so the block that it has just logged did not run.
/^Stopped execution/ && counted != "" { runs[counted]-- }

/^0x/ { listing = listing " " substr($1, 1, length($1) - 1) }

END {
    for (block in runs) {
        for (i = split(addresses[block], list); i > 0; i--) {
            print list[i], runs[block] / calls, name[block]
        }
    }
}
