trundle-compare(1) "trundle @PROJECT_VERSION@"

# NAME

trundle-compare - choose a number format, and judge a port against the exact pose

# SYNOPSIS

*trundle-compare* [_OPTION_]...

# DESCRIPTION

Places a vehicle on your ground with both Q16.16 solvers and with their peers in
floating point, and measures each against an independent reference. A pose's
error is the worst coordinate of its wheels' centres. One LSB is 1/65536 m,
about 15 micrometres. Without *--step* it tries 2000 positions or more.

With *--surface*, it measures the library, each trailer, and the usual shortcut
of a plane fitted to the heights under the wheels. The poses are those of *--at*
or *--poses*, or else seeded ones.

With *--numbers* it measures a plain port in other number formats, and with
*--against*, your own port.

# OPTIONS

*--max-error* _ERROR_
	A length such as 1mm or 20um, or a bare number of LSB. Exit 1 if the chosen
	solver, the file or any of the formats is worse. On a surface, also if the
	library breaks one of its promises.

*--against* _FILE_
	Judge poses from elsewhere, such as a board's serial log, in the columns of
	*trundle place*. *-* is standard input. Every column that is known is judged
	as it is written. Exit 1, even with no limit, if a value is empty or not
	finite, if a status is wrong, or if positions were given and one has no row.
	*--at*, *--from*, *--to*, *--step* and *--poses* give them, as they do for
	*trundle place*. A row may miss its position by the limit, or by a hundredth
	of the step. On a surface, the steer is that of a *steer* column, of
	*--poses*, or else of *--steer*.

*--numbers* _LIST_
	Run the plain port in each of these formats: qM.N, whose M counts the sign
	and whose M + N is at most 32; half; float; double. It works along a line,
	for one vehicle with two axles. A result that overflows stops at the end of
	the range. *auto* finds the qM.N with the fewest bits that meets
	*--max-error* with no overflow, and then the smallest table, and exits 1 if
	there is none.

	With a limit and no *--step*, it adds positions wherever the pose leaps. A
	format that passes with over half the limit is also tried at both ends of each
	number that it can hold, or of 32768 of them; fewer on a dense profile.

*--table* _LIST_
	Entries in a whole turn of the plain port's sine table, from 4 to 65536. The
	default is 1024, and *auto* tries each power of two.

*--rounding* _nearest|down_
	How the plain port rounds its products and quotients in qM.N. The default is
	to the nearest, which floats always use.

*--format* _table|csv|json_
	CSV and JSON have a row for each method, format or routine. See *COLUMNS*.

*--report* _FILE_
	Also write a self-contained HTML page, with charts.

*--samples* _N_
	On a surface, how many seeded poses to judge, at any heading and steer. The
	default is 1000.

*--primitives*
	Measure the arithmetic routines and the derivatives instead. With
	*--against*, judge your own: add, sub, mul, div, sqrt, hypot, sin, cos or
	atan2. The file has the inputs in columns *a* and *b*, or *x* and *y*. The
	results are in a column named after each routine, or in *result* beside a
	column *routine*.

*--exhaustive*
	With *--primitives*, try every input of sine, cosine and square root.

@shared@

# COLUMNS

An infinite error is *inf* in CSV and *null* in JSON. Every method has these:

*method*, *poses*
	Its name, and how many poses were measured. A file's row is *against*.
	Trailers have rows of their own, *trailer1* and so on.

*max_error_lsb*, *mean_error_lsb*, *p99_error_lsb*, and each with *\_um*
	The error, in LSB and in micrometres.

*max_tangency_lsb*, *sinks*
	The worst gap to the ground or depth in it, and how many poses have a wheel
	deeper than the library promises.

*worst_line*, *missing*
	Of a file: the line with the worst error, and the positions with no row.

Along a line:

*worst_at*, *max_wheelbase_lsb*
	The position of the worst error, and the worst distance between the centres
	against the wheelbase.

*mean_iterations*, *ns_per_pose*
	Rounds for the front wheel, and processor time. The textbook's method is
	given its rear contact free.

*other_roots*, *refusals*
	Poses whose front wheel is past the first root, and those wrongly withheld.

*mpfr_shift_lsb*
	How far 256-bit arithmetic moves the exact pose of the worst case.

*input_rounding_lsb*, *total_error_lsb*
	The worst that rounding the inputs to Q16.16 costs, and the worst error
	against the pose for the inputs as given.

*error_at_0m_lsb* to *error_at_30000m_lsb*
	The worst of 100 poses at that distance from the origin.

On a surface:

*worst_east*, *worst_north*, *worst_heading*, *worst_steer*
	The pose with the worst error.

*max_depth_lsb*, *max_shape_lsb*, *max_clearance_lsb*
	The worst depth, misfit of the linkage, and error of the clearance.

*ok*, *steep*, *off*, *broken_promises*
	How many poses have each status, and how many pass a bound of the library's.

With *--numbers*:

*number*, *table*, *bits*, *rounding*, *poses*
	What was run. Within four of the format's steps, or half the limit, of a jump
	in the exact pose, either side of the jump is right.

*max_error_um*, *max_error_lsb*, *mean_error_um*, *worst_at*
	The error against the pose for the inputs as given, and where it is worst.

*overflows*, *first_overflow*
	The positions at which something did not fit, and the first such quantity
	and its position.

*inputs_um*, *table_um*, *derivative_um*, *root_um*, *bisection_um*, *method_um*
	The most that each source alone moves a pose, and the error that is left
	with none, at about 200 of the positions and the worst one.

# EXAMPLES

```
$ trundle-compare --profile driveway --step 0.1 --report accuracy.html
$ trundle-compare --numbers auto --max-error 1mm
$ trundle place --profile hump --step 0.1 --out poses.csv
$ trundle-compare --profile hump --step 0.1 --against poses.csv --max-error 1mm
```

# SEE ALSO

*trundle*(1), *trundle-view*(1)
