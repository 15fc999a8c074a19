trundle-compare(1) "trundle @PROJECT_VERSION@"

# NAME

trundle-compare - measure fixed point and floating point against the exact pose

# SYNOPSIS

*trundle-compare* [_OPTION_]...

# DESCRIPTION

Places a vehicle on your ground with both Q16.16 solvers and with the textbook
method in floating point, and measures each against an independent reference.
Errors are in LSB; one LSB is 1/65536 m, about 15 micrometres.

With *--surface*, it measures the core, each trailer, and the usual shortcut of
a plane fitted to four height samples, and says whether the core keeps its
promises. The poses are those of *--at* or *--poses*, or else seeded ones.

# OPTIONS

*--format* _table|csv|json_
	CSV and JSON have a row for each method.

*--max-error* _LSB_
	Exit 1 if the chosen solver, or the file of poses, is worse than this. On a
	surface, also if it breaks a promise.

*--against* _FILE_
	Judge poses from elsewhere, such as a board's serial log, in the columns of
	*trundle place*. *-* is standard input. On a surface, the steer is that of a
	*steer* column, or else of *--steer*.

*--report* _FILE_
	Also write a self-contained HTML page, with charts.

*--samples* _N_
	On a surface, how many seeded poses to judge, at any heading and steer. The
	default is 1000.

*--primitives*
	Measure the arithmetic routines and the derivatives instead.

*--exhaustive*
	With *--primitives*, try every input of sine, cosine and square root.

@shared@

# EXAMPLES

```
$ trundle-compare --profile driveway --step 0.1 --report accuracy.html
$ trundle place --profile hump --out poses.csv
$ trundle-compare --profile hump --against poses.csv --max-error 1
```

# SEE ALSO

*trundle*(1), *trundle-view*(1)
