"""usage: bars_vega.py SPEC OUTPUT: a Vega-Lite chart, in the format that the output's name asks for."""
import pathlib
import sys

import vl_convert

spec, output = map(pathlib.Path, sys.argv[1:])
picture = getattr(vl_convert, f"vegalite_to_{output.suffix[1:]}")(spec.read_text(encoding="utf-8"))
output.write_bytes(picture.encode() if isinstance(picture, str) else picture)
