"""Prints a DXF file as JSON, as ezdxf reads it. Run it with Debian's own Python."""

import json
import sys

import ezdxf
from ezdxf.lldxf.encoding import decode_dxf_unicode

document = ezdxf.readfile(sys.argv[1])
audit = document.audit()
layers = {layer.dxf.name: {"lines": [], "circles": [], "texts": []} for layer in document.layers}
for entity in document.modelspace():
    layer = layers[entity.dxf.layer]
    if entity.dxftype() == "POLYLINE":
        layer["lines"].append([(point.x, point.y) for point in entity.points()])
    elif entity.dxftype() == "CIRCLE":
        layer["circles"].append((entity.dxf.center.x, entity.dxf.center.y, entity.dxf.radius))
    else:
        layer["texts"].append(decode_dxf_unicode(entity.plain_text()))
print(json.dumps({"faults": len(audit.errors) + len(audit.fixes), "units": document.units,
                  "layers": layers}))
