#!/bin/sh
# The four studies on public photos, cut down to what one core does in ten to thirty-five minutes each.
#   sh benchmarks/studies.sh DATA [OPTION]...
# DATA holds insects, tomatoes, cherries and blood_cells. The options go to each `slimlab run`.
set -e
data=$1
shift
rows="--variant baseline --variant study --variant slim --set runtimes=onnxruntime"
# To judge by: a YOLOv4-tiny of half the width, trained alike.
tiny="--variant tiny --set variants.tiny.set.model.name=yolov4-tiny --set variants.tiny.set.model.width=0.5"

slimlab run psyllid --data "$data/insects" --set name=psyllid-insects $rows "$@" \
    --set model.width=0.5 --set image_size=192 --set tiling=192 --set training.max_steps=500
slimlab run apple_flower --data "$data/tomatoes" --set name=flower-tomatoes $rows $tiny "$@" \
    --set model.width=0.5 --set image_size=192 --set training.epochs=90
slimlab run tea_bud --data "$data/cherries" --set name=bud-cherries $rows $tiny "$@" \
    --variant unfused --set training.epochs=45

small=
for variant in baseline study slim; do
    for change in model.backbone=resnet18 model.width=0.25 model.pretrained=true train.freeze_stages=2; do
        small="$small --set variants.$variant.set.$change"
    done
done
slimlab run tea_variety --data "$data/blood_cells" --set name=variety-blood $rows $tiny "$@" \
    $small --set training.epochs=25
