trundle(1) "trundle @PROJECT_VERSION@"

# NAME

trundle - rest a four-wheel car on uneven ground, and check whether it scrapes

# SYNOPSIS

*trundle place* [_OPTION_]...++
*trundle check* [_OPTION_]... [_PROFILE_]...++
*trundle map* [_OPTION_]...++
*trundle route* [_OPTION_]...++
*trundle fix* [_OPTION_]...++
*trundle bake* [_OPTION_]...++
*trundle vehicles* [_NAME_]++
*trundle grounds* [_NAME_]

# DESCRIPTION

Wheels are rigid discs, which bridge gaps and pivot over kerbs. They are placed
in Q16.16 fixed point, so a pose has the same bits on every machine.

*vehicles* and *grounds* list what is built in. Given a name, they print its
file, as a start for your own.

## trundle vehicles

A vehicle's file ends with its approach, break-over and departure angles. Given
a file of your own, it prints just those.

*--angles*
	Show only the angles.

## trundle place

Prints a row for each position: the centres and contacts of both wheels, the
pitch, each wheel's spin, and the clearance if the vehicle has an underside.
Angles are radians. By default it goes in steps of 0.1 m over the whole profile,
or from 0 to 2 pi.

A row's status is *ok*, *wall* if a wheel is against a vertical face,
*unreachable* for a contact that the wheel bridges over, or *out_of_reach* if a
trailer hangs in the air. Each trailer adds its centre, pitch and spin, and the
clearance is the least under any body.

On a *--surface*, a row has the elevation, pitch, roll and twist, the centre and
contact of each wheel, the clearance, the greatest step, the tip margin and the
angles of rockers and bogies, whatever the limits. Its status is *ok*,
*steep* if no pose was found, or *off* beyond the edge or over a gap.

*--format* _csv|json_
	JSON adds the four wheel centres in 3D.

*--no-spin*
	Leave the spin columns empty. On waves, spin is measured from x = 0, which
	is slow far out.

*--out* _FILE_
	Write here, not to standard output.

## trundle check

Finds the least gap under the vehicle and its trailers over a whole drive, to
within 0.1 mm. The verdict is *clear*, or else *breaks* (a rule on grades),
*scrapes*, *strikes* (a ceiling or wall) or *blocked*, which exit 1. By default the
vehicle starts wholly before a profile and ends wholly past it. Each _PROFILE_
is read like *--profile*; with several, each gets a row. On a surface, it follows
a *--path* or drives through *--poses*, forward and in reverse.

*--path* _FILE_
	On a *--surface*, the line that the middle of the front axle follows, in
	order: a line in a DXF or GIS file, a LandXML alignment, or a table of east
	and north. The least gap is found to within 1 mm. Passing *--max-steer*,
	*--max-tilt* or *--max-twist* is *blocked*, and leaving the surface exits 2.

*--direction* _forward|backward|both_
	Backward turns the vehicle round, and starts from the other end. The default
	is both along a line, and forward on a path.

*--margin* _LENGTH_
	A smaller gap counts as a scrape.

*--ceiling* _FILE_
	A soffit or beam: a second profile or surface, on the ground's datum.

*--ceiling-columns* _S,E_
	Its columns, as for *--columns*.

*--headroom* _LENGTH_
	A smaller gap under the ceiling counts as a strike.

*--walls* _FILE_
	Lines or polygons in plan. With no *--surface*, the ground is level.

*--side-margin* _LENGTH_
	A smaller gap from a body's outline to a wall counts as a strike.

*--enclosed*
	A closed wall round the start is the site's boundary. Otherwise a polygon
	is solid, and a drive that starts inside one is refused.

*--max-grade* _GRADE_
	The steepest grade allowed, such as 25% or 1:4.

*--max-sag* _GRADE_
	The greatest change of grade allowed in a dip.

*--max-crest* _GRADE_
	The greatest change of grade allowed at a crest.

*--min-transition* _LENGTH_
	Changes of grade that are closer together than this add up. The default is
	0.25 m.

*--vehicles* _A,B_
	Check each of these vehicles on each profile.

*--format* _text|json|csv|table_
	JSON lists every scrape and wall. CSV and the table have a row for each
	profile and vehicle.

*--plot* _FILE_
	Draw the result: a sheet with a long section or a plan as .svg, .png or .pdf,
	or layers at full size as .dxf, or from a surface as .geojson or .gpkg.

*--title* _TEXT_
	The drawing's title.

*--paper* _SIZE_
	A4 (the default), A3, A2, A1, A0, letter, legal, tabloid, arch-c or arch-d.

*--scale* _1:N[,1:M]_
	The true scale on paper, and for a long section perhaps another for heights.
	By default each is the largest round one that fits.

## trundle fix

Gives each change of grade that scrapes the shortest vertical curve that lets
every vehicle clear by the margin. Only where curves cannot fit does it move
levels. It lists each change with its cut and fill, and checks the new profile
as written. It exits 1 if it finds no design.

It takes *--vehicle* any number of times, and *--vehicles*, *--margin*,
*--max-grade*, *--direction*, *--max-step*, a ceiling and a drawing as *check*
does. A ceiling is checked, but not designed for.

*--out* _FILE_
	Write the new profile here, as CSV with a length for each curve.

*--hold* _A..B_
	Stations whose levels must not change. Either end may be left open, and it
	may be repeated.

*--transition* _curve|straight_
	Ease a change of grade with a parabola (the default), or with one straight
	grade.

*--format* _text|json_
	Of the list of changes.

## trundle map

Centres the wheelbase on each node of a *--surface*, turns the vehicle through
every heading, and writes how well it clears. A node that passes fails at no
heading by more than 5 mm or 0.5 degrees. A pose that is too steep, tips, or is
past a limit of step, tilt or a joint counts as -1 m. A node with a pose off the
surface has no data.

*--out* _FILE_
	A .asc or .tif raster in the surface's place and projection, or a .png
	picture with a legend.

*--headings* _N_
	Try exactly so many, evenly from east, and none between.

*--value* _worst|best|share_
	The least clearance over the headings (the default), the greatest, or the
	share of them that pass.

*--margin* _LENGTH_
	The least clearance that passes. The default is 0.

## trundle route

Plans a manoeuvre over a *--surface* or between *--walls*, and writes its poses
once the full check has passed them. It takes the margins, limits, ceiling and
drawing of *trundle check*. If it finds none, it says why and exits 1.

*--from* _E,N,HEADING_
	The start: the middle of the rear axle, and its heading from east.

*--to* _E,N[,HEADING]_
	The goal. With no heading, any will do.

*--no-reverse*
	Drive only forward.

*--out* _FILE_
	The poses as CSV, for *--poses*. The default is standard output.

## trundle bake

Writes the ground and the vehicle as a const trundle_scene in C, which firmware
can keep in flash. For a *--surface*, it writes a trundle_height_map and a
trundle_vehicle, whose names start with _NAME_.

*--out* _FILE.c_
	Write here, not to standard output.

*--name* _NAME_
	The scene's name in C. The default is baked_scene.

*--bits* _32|16|8_
	For each height of a surface. The default, 32, is exact.

@shared@

# EXAMPLES

```
$ trundle place --wave 0.5 --by contact --at 0.7854
$ trundle check --profile driveway --vehicle b85 --plot driveway.pdf
$ trundle map --surface yard --vehicle rover --headings 4 --out yard.png
$ trundle fix --profile driveway --vehicle b85 --hold 13.. --out fixed.csv
$ trundle bake --profile hump --vehicle rover --out hump.c
```

# SEE ALSO

*trundle-view*(1), *trundle-compare*(1)
