# The model that `make gate` builds and holds against baseline.json. It trains on synthetic scenes.
# To accept a change: slimlab gate build/gate/reports/gate --update-baseline
model: {name: yolov4-tiny, width: 0.25}
data: builtin:sugarcane
image_size: 96
runtimes: [onnxruntime]
latency: {rounds: 1}
training: {epochs: 9}
gate:
  dtype: int8
  max_size: 500KB
  baseline: baseline.json
  max_growth: 2%
  # Another CPU trains other weights, as another seed does. Four seeds gave 99.0 to 100 AP50 and 57 to 60 AP50-95.
  max_ap_drop: 2
  min_ap: 53
