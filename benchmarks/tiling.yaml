# Tiles against whole photos, after the same number of steps.
#   slimlab run benchmarks/tiling.yaml --data INSECTS --set name=insects
model: {name: yolov4-tiny, width: 0.5}
image_size: 320
runtimes: [onnxruntime]
training: {epochs: 1000, max_steps: 500}
variants:
  baseline: {}
  whole640: {set: {image_size: 640}}
  tiled: {set: {tiling: {size: 320, overlap: 0.25}}}
