# A face in lines that swell and thin.
seed: 2
grid: 60
style: {name: truchet, palette: ["#f5efe2", "#17161c"], vary: {width: assets/face.svg}}
