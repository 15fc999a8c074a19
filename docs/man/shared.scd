# SHARED OPTIONS

A length is in metres, unless it ends in *mm*, *cm*, *m*, *km*, *in*, *ft*,
*usft*, *yd* or *mi*, or is in feet and inches, as in 8'-11". A station may also
be written 1+10. An angle is in radians, unless it ends in *deg*.
Numbers in options and results have a decimal point in every locale.

*--help*
	List the options, with examples.

*--version*
	Print the version.

## Ground

*--wave* _A[,K[,PHASE]]_
	Add A sin(K x + PHASE), up to four times. The default ground is 0.5 sin x.
	K and PHASE may be written like pi/2.

*--profile* _FILE_
	A table of stations and elevations as a spreadsheet saves it, *-* for
	standard input, or an example that *trundle grounds* lists. The ground is
	straight between points and level beyond both ends. Two points at one
	station make a kerb. It may also give a length or K for a vertical curve at
	each point, or lengths with grades or rises; or be a LandXML file with a
	vertical alignment.

*--formula* _TEXT_
	y as a function of x, such as "x^2/4", in metres and radians. It is followed
	from *--from* to *--to* (by default -5 to 5), and as far beyond as the
	vehicle reaches.

*--units* _U[,U]_
	The file's unit, or one for stations and one for elevations. By default its
	header says, or else they are metres.

*--columns* _S,E_
	The station and elevation columns, by name or by number from 1. Three are
	easting, northing and elevation. By default the header says, or else they
	are the first two.

*--as* _points|curves|grades|rises_
	What the table holds, where its headings do not tell.

*--start-level* _Y_
	The level at which grades or rises start. The default is 0.

*--layer* _NAME_
	Which layer, surface, alignment or band, where a file has several. Commas
	join several names. A surface, path or walls may also be given as _FILE_:_NAME_.

*--decimal* _auto|point|comma_
	The file's decimal mark.

*--rows* _A-B_
	Read only these rows of data, counted from 1.

*--skip-missing*
	Leave out missing values and unreadable shapes, which are otherwise refused.

*--ends* _level|extend_
	Beyond its ends the ground is level (the default), or keeps its first and
	last grades.

## Surface

*--surface* _FILE|NAME_
	Ground that varies both ways: a raster such as a GeoTIFF or an ESRI grid, a
	grey PNG, a table of east, north and elevation, a bare matrix of heights,
	LandXML, the faces or survey points of a DXF or GIS file, or an
	example that *trundle grounds* lists.
	Results, and coordinates that name no unit, are in the file's own units.

*--cell* _C_
	The spacing of a PNG or a matrix, whose first row is the north and whose
	south-west node is at 0,0. On triangles, the spacing of a map.

*--heights* _LOW,HIGH_
	The levels of a picture's black and white.

*--heading* _A_
	With *--at*, anticlockwise from east. An angle is in radians unless it ends
	in *deg*. The default is 0.

*--steer* _A_
	Of the front wheels, to the left. The default is 0.

*--poses* _FILE_
	A table with the columns east, north, heading and perhaps steer.

## Vehicle

*--vehicle* _NAME|FILE_
	One that *trundle vehicles* lists, or an INI file like those it prints. The
	options below override it.

*--trailer* _NAME|FILE_
	Tow this. Give it up to three times, for trailers in a row.

*--radius* _R_
	Of the wheels; 0 is a knife edge. The default is 0.5.

*--front-radius* _R_
	Of the front wheels, if they differ.

*--tyre* _SIZE_
	The radius and the width, from a size such as 205/55R16.

*--tyre-width* _W_
	Across the tread, on a surface. The default is 0, a thin disc.

*--wheelbase* _L_
	Between the axles. The default is 2.

*--track* _W_
	Between the left and right wheels. The default is 1.2.

*--width* _W_
	Of the body. The default is the track.

*--height* _H_
	Of the body's top, above level ground.

*--clearance* _C_
	Give the vehicle a straight underside, this far above level ground.

*--front-overhang* _F_
	The underside's reach past the front axle.

*--rear-overhang* _B_
	Its reach behind the rear axle.

*--approach-angle* _A_
	Raise the nose of a straight underside to this angle from the front tyre.

*--departure-angle* _A_
	The same for its tail.

*--point* _X,HEIGHT_
	A corner of the underside. Give each, from tail to nose.

*--hitch* _X,HEIGHT_
	Where a trailer is held: forward of the rear axle, and above level ground.

*--suspension* _beam|rocker|rocker-bogie_
	What carries the wheels. The default is two beam axles.

*--pivot* _X,HEIGHT_
	Where the rockers turn.

*--bogie* _X,HEIGHT_
	Where the bogies turn.

*--middle-axle* _X_
	Where the middle wheels of a rocker-bogie are.

*--middle-track* _W_
	Between those wheels. The default is the track.

*--tandem* _S_
	Give it a pair of rear axles, this far apart.

*--steering* _front|corners|skid_
	How it turns. With corners or skid, it can turn on the spot.

*--centre-of-mass* _X,HEIGHT_
	For the tip margin.

*--max-step* _H_
	The most that any wheel can climb at a face steeper than 45 degrees. The
	default is its radius, or the clearance on knife edges. The value _none_
	lifts this limit, or any of those below.

*--max-steer* _A_
	On a surface, the limit of steering. The default is 45deg.

*--turning-radius* _R_
	The same limit, as the radius of the outer front wheel's circle.

*--max-tilt* _A_
	The limit of the body's tilt. It and the three below are 30deg by default;
	along a line, a tilt counts only if it is stated.

*--max-rocker* _A_
	The limit of a rocker's angle against the body.

*--max-bogie* _A_
	The limit of a bogie's angle against what carries it.

*--max-twist* _A_
	The limit of the twist between the axles.

## Positions

Positions are those of the rear wheel, at a profile's own stations.

*--at* _X_
	One position. On a surface, _E,N_: the east and north of the middle of the
	rear axle.

*--from* _A_
	The first position.

*--to* _B_
	Go no further than this.

*--step* _S_
	Between positions.

*--by* _centre|contact|distance_
	What a position measures: the x of the wheel's centre (the default), the x
	of its contact, or the distance that it has rolled.

*--solver* _fast|bisect_
	The tuned solver (the default), or plain bisection.

*--output-units* _U_
	The unit of lengths in the results. The default is the metre, or a surface's
	own; the text of a check follows a profile that is in feet.

# EXIT STATUS

*0*
	Done.

*1*
	A check or a comparison failed.

*2*
	Bad usage, bad input or failed I/O. A message on standard error names the
	cause. An output file appears whole or not at all, and never replaces an
	input.
