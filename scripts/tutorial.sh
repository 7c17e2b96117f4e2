#!/usr/bin/env bash
# Renders each script of docs/tutorial.md into docs/pictures/tutorial, so that the pictures show what the page says.
# MOTE names a tool that is already built.
source "$(dirname "$0")/common.sh"

if [[ -z ${MOTE:-} ]]; then
    scripts/build.sh
    MOTE=build/bin/mote
fi
need webp

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

awk -v folder="$work" '
    /^```particle$/ { script = folder "/" ++step ".particle"; next }
    /^```/          { script = "" }
    script          { print > script }' docs/tutorial.md

pictures=docs/pictures/tutorial
mkdir -p "$pictures"
for script in "$work"/*.particle; do
    "$MOTE" check --strict "$script" --media effects >/dev/null
    # Twice the size and then halved, since the tool does not antialias.
    "$MOTE" render "$script" --media effects --time 4 --eye 0,200,540 --target 0,58,0 \
        --background 0.02,0.025,0.05 --size 1200x800 --out "$work/frame.png"
    cwebp -quiet -q 85 -m 6 -sharp_yuv -resize 600 400 "$work/frame.png" \
        -o "$pictures/$(basename "$script" .particle).webp"
done
echo "The pictures are in $PWD/$pictures"
