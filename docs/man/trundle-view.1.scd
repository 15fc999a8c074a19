trundle-view(1) "trundle @PROJECT_VERSION@"

# NAME

trundle-view - watch a four-wheel car drive over uneven ground

# SYNOPSIS

*trundle-view* [_OPTION_]...

# DESCRIPTION

Draws the drive with OpenGL ES 2.0: in a window, on the Linux console, or into a
PNG or a GIF. The car starts at *--at* or *--from*, and turns back at *--from*
and *--to*, or at a profile's ends.

On a *--surface* it tours by itself, or follows a *--path* or *--poses*, until
the arrow keys or a game pad take over. A click on the ground plans a route
there and drives it. *E* saves the drive to a new file, poses.csv, for
*trundle check --poses*.

*K* lists the keys. *P* hides the panel, *Space* pauses and *Q* quits. *Enter*
prints the options that bring the view back. Along a line the mouse drags the
vehicle, the sliders and, from the side, a profile's points. *Insert*, *Delete*
and *Z* add, delete and undo, and *E* saves the points to ground.csv.

# OPTIONS

## Where to draw

*--backend* _auto|glfw|kms|headless_
	*auto* takes a window on a desktop, else the console, else writes
	trundle.gif and prints its path.

*--device* _CARD_
	The console's graphics card, such as /dev/dri/card1.

*--size* _WxH_
	In pixels. The default is 1280x720, or 640x360 for a GIF.

*--out* _FILE_
	Write a .png or a looping .gif, and exit.

*--frames* _N_
	Exit after N frames. A PNG holds the last.

*--quality* _auto|best|high|medium|low|lowest_
	*auto* finds the best level that holds the frame rate, and is *best* in a
	file. *high* gives up smoothing, *medium* detail, and the rest resolution.

*--no-smoothing*
	Leave edges jagged: the quality is *high* at most.

*--stats*
	On exit, print the renderer's name, the quality, frame times, draw calls and
	triangles.

## How to start

*--camera* _chase|side|orbit_
	The default is chase.

*--look* _BEARING,UP_
	Where the orbit camera stands: degrees from the car's right side towards its
	nose, and above level.

*--zoom* _FACTOR_
	Above 1 is closer.

*--pan* _AHEAD,UP,RIGHT_
	Aim the camera this far from the middle of the vehicle.

*--speed* _LENGTH_
	The distance rolled each second; negative reverses.

*--start* _X_
	Along a line, start with the rear centre here, and still turn back at
	*--from* and *--to*.

*--along* _LENGTH_
	Start this far along the path or the poses.

*--articulation* _ANGLE_
	With *--at* on a surface, start a trailer turned this far to the left of the
	body ahead. Give it for each trailer in turn.

*--paused*
	Stand still.

*--worst*
	Stand where the clearance is least. On a surface it needs a path.

## On a surface

*--path* _FILE_
	Follow this line: a table of east and north, or a line in a vector file.

*--walls* _FILE_
	Lines or polygons in plan, which are drawn and stop the vehicle. With no
	surface, the ground is level.

*--side-margin* _LENGTH_
	Keep this far from them.

*--enclosed*
	A closed wall round the start is the site's boundary, and not a building.

*--drape* _FILE_
	Colour the surface by a .tif or .asc that *trundle map* wrote.

*--value* _worst|best|share_
	What that map holds. The default is worst.

## What to show

*--construction*
	Tangents, normals, the centre path and the wheelbase circle.

*--round* _N_
	The construction at round N of the bisection. A GIF goes on from there.

*--ghost*
	The textbook floating-point car, laid over this one.

*--panel*
	The panel, in a PNG or a GIF too.

*--no-panel*
	No panel.

@shared@

# EXAMPLES

```
$ trundle-view --profile driveway --vehicle b85 --camera side --worst
$ trundle-view --surface yard --vehicle rover
$ trundle-view --at 0.6 --round 2 --out bracket.png
$ trundle-view --wave 0.4 --wave 0.1,3 --camera orbit --out drive.gif
```

# SEE ALSO

*trundle*(1), *trundle-compare*(1)
