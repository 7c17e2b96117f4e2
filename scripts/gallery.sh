#!/usr/bin/env bash
# Renders the effects into docs/pictures, and writes docs/gallery.md.
# Given names, such as "rain snow", it renders only those; "none" only writes the page.
# MOTE names a tool that is already built.
source "$(dirname "$0")/common.sh"

if [[ -z ${MOTE:-} ]]; then
    scripts/build.sh
    MOTE=build/bin/mote
fi
need imagemagick webp

wanted=" $* "
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# film NAME DISSOLVE POSTER ARGUMENTS…
# The last DISSOLVE frames fade into the first, which closes the loop, and it opens at frame POSTER.
film() {
    local name=$1 dissolve=$2 poster=$3 frames frame index count parts=()
    shift 3
    mkdir "$work/$name"
    # Twice the size and then halved, since the tool does not antialias.
    "$MOTE" "$@" --size 1200x800 --out "$work/$name/%04d.png"
    mogrify -scale 50% -alpha off -format ppm "$work/$name"/*.png
    frames=("$work/$name"/*.ppm)
    count=$((${#frames[@]} - dissolve))
    for ((index = 0; index < dissolve; ++index)); do
        composite -blend $((100 * (index + 1) / (dissolve + 1))) \
            "${frames[index]}" "${frames[count + index]}" "${frames[index]}"
    done
    # Each frame is compressed whole: lossy differences leave blocks behind in slow smoke.
    for frame in "${frames[@]:poster:count-poster}" "${frames[@]:0:poster}"; do
        cwebp -quiet -q 66 -m 5 -sharp_yuv "$frame" -o "$frame.webp"
        parts+=(-frame "$frame.webp" +40+0+0+0-b)
    done
    webpmux "${parts[@]}" -loop 0 -o "docs/pictures/$name.webp"
    rm -r "${work:?}/$name"
}

# show NAME DISSOLVE POSTER FLAGS TEXT
show() {
    local name=${1,,} arguments
    read -ra arguments <<<"render effects/gallery.particle --system $1/Scene --fps 25 $4"
    if [[ $wanted == "  " || $wanted == *" $name "* ]]; then
        film "$name" "$2" "$3" "${arguments[@]}"
    fi
    cat >>"$work/gallery.md" <<END

## $1

![$1](pictures/$name.webp)

$5

The script is [effects/$name.particle](../effects/$name.particle).

\`\`\`sh
mote ${arguments[*]} --out $name.webp
\`\`\`
END
}

cat >"$work/gallery.md" <<'END'
# Gallery

<!-- Made by scripts/gallery.sh; edit that instead. -->

These ten effects come with Mote, in the [effects](../effects) folder. Each is the first system in its script. To tune
one while it plays, open it in [the viewer](viewer.md), as in `mote view effects/campfire.particle`.

Their materials are in [effects.material](../effects/effects.material), and `effects/source/make.py` generates all their
textures and meshes. The scenery in the pictures is made of particles too, and is kept separately in
[gallery.particle](../effects/gallery.particle).

`scripts/gallery.sh` renders each picture with the command shown under it, at twice the final size. It then halves the
size, cross-fades the end of most animations into their start so that they loop, and compresses them.
END

show Explosion 0 13 "--time 3.2 --eye 0,190,1080 --target 0,185,0 --background 0.07,0.06,0.085" \
    "The explosion has twelve members, which are systems that play together, and some of them start after a delay. The fireball is a flipbook with premultiplied alpha, so it can glow at first and then turn to soot. Unseen fragments leave arms of fire behind them, using \`rate_over_distance\`. The rubble is meshes with trails, and the dust is soft particles that a \`SpeedCurve\` brings to a stop."
show Campfire 3 20 "--skip 3 --time 5.6 --eye 0,175,420 --target 0,70,0 --background 0.03,0.035,0.06" \
    "The flames are a flipbook, and \`blend\` fades each of its frames into the next. Their \`ColourCurve\` goes above 1, which makes the brightest parts yellow. \`Wind\` carries the embers up, and \`CurlNoise\` makes them swirl."
show Portal 8 20 "--skip 3 --time 5.4 --eye 190,30,590 --target 0,-14,0 --background 0.015,0.012,0.04" \
    "Particles with trails spawn on a hoop, which is a \`MeshSurface\` emitter, and a \`Vortex\` drives them around it. A \`SpinCurve\` makes the spirals spin faster as they shrink. An \`Attractor\` pulls in the surrounding dust, and kills it at the centre."
show Fireworks 4 20 "--skip 4.88 --time 8.04 --eye 0,330,1380 --target 0,345,0" \
    "The fireworks are a chain of \`SubEmitter\` affectors, which spawn new particles when others are born or die. Each shell passes its colour on to its stars and their trails."
show Waterfall 6 10 "--skip 4 --time 6 --eye 80,330,600 --target 0,100,-10 --background 0.03,0.055,0.07" \
    "Stretched sprites of foam pour from a \`Line\` emitter. They slide over the rocks, which are a \`distance_grid\` collider. Sub-emitters spawn spray where the water collides, and froth where it dies."
show Tornado 8 30 "--skip 5 --time 7.8 --eye 0,70,900 --target 30,205,0" \
    "A \`VectorField\` whirls the funnel around its bent centre line. A \`Vortex\` lifts dust and tumbling planks."
show Rocket 8 44 "--skip 0.2 --time 3.6 --move 400,0,0 --eye 1150,-260,560 --target 640,0,0" \
    "The smoke uses \`rate_over_distance\`, so it has no gaps however fast the rocket flies. The sparks take on some of the rocket's speed through \`inherit_velocity\`, and the fins leave ribbons. A named parameter, \`throttle\`, lets the game control the flame's spawn rate and colour."
show Sparks 3 10 "--skip 1.6 --time 3.24 --eye 130,130,450 --target 92,60,0 --background 0.025,0.028,0.04" \
    "Sparks with trails bounce off three colliders: a plane, a capsule and a box. Some of them split into more sparks as they die. A looping \`rate_key\` curve varies the spawn rate, as if the metal were pressed against the wheel and then eased off."
show Rain 0 0 "--skip 3 --time 4.4 --eye 40,150,540 --target 0,92,0 --background 0.035,0.05,0.08" \
    "Stretched drops die when they hit a plane, a sphere or a box. Sub-emitters then spawn splashes and ripples that are aligned with the surface. In a game, \`SceneCollider\` does the same with the game's own geometry."
show Snow 10 20 "--skip 6 --time 8.4 --eye 0,130,720 --target 0,120,0" \
    "Gusts of \`Wind\` and the turbulence of \`CurlNoise\` carry the flakes, and a \`SpeedLimit\` keeps them slow. They settle on the ground, which is a \`height_field\` collider."

cp "$work/gallery.md" docs/gallery.md
echo "The gallery is $PWD/docs/gallery.md"
