Shards
- Delay -
active: true
lowMin: 100.0
lowMax: 100.0
- Duration -
lowMin: 300.0
lowMax: 400.0
- Count -
min: 5
max: 30
- Emission -
lowMin: 0.0
lowMax: 0.0
highMin: 60.0
highMax: 60.0
relative: false
scalingCount: 3
scaling0: 0.00
scaling1: 0.00
scaling2: 1.00
timelineCount: 3
timeline0: 0.00
timeline1: 0.50
timeline2: 0.60
- Life -
lowMin: 200.0
lowMax: 200.0
highMin: 600.0
highMax: 900.0
relative: false
scalingCount: 2
scaling0: 0.00
scaling1: 1.00
timelineCount: 2
timeline0: 0.00
timeline1: 1.00
independent: true
- Life Offset -
active: true
lowMin: 0.0
lowMax: 0.0
highMin: 0.0
highMax: 100.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
independent: true
- X Offset -
active: false
- Y Offset -
active: true
lowMin: 10.0
lowMax: 10.0
highMin: 0.0
highMax: 0.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Spawn Shape -
shape: ellipse
edges: true
side: top
- Spawn Width -
lowMin: 10.0
lowMax: 10.0
highMin: 40.0
highMax: 40.0
relative: false
scalingCount: 2
scaling0: 0.00
scaling1: 1.00
timelineCount: 2
timeline0: 0.00
timeline1: 1.00
- Spawn Height -
lowMin: 0.0
lowMax: 0.0
highMin: 20.0
highMax: 20.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- X Scale -
lowMin: 4.0
lowMax: 4.0
highMin: 8.0
highMax: 8.0
relative: true
scalingCount: 2
scaling0: 0.00
scaling1: 1.00
timelineCount: 2
timeline0: 0.00
timeline1: 1.00
- Y Scale -
active: true
lowMin: 0.0
lowMax: 0.0
highMin: 3.0
highMax: 3.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Velocity -
active: true
lowMin: 0.0
lowMax: 0.0
highMin: 100.0
highMax: 100.0
relative: false
scalingCount: 3
scaling0: 1.00
scaling1: 1.00
scaling2: 0.00
timelineCount: 3
timeline0: 0.00
timeline1: 0.70
timeline2: 1.00
- Angle -
active: false
- Rotation -
active: true
lowMin: 0.0
lowMax: 90.0
highMin: 180.0
highMax: 180.0
relative: true
scalingCount: 2
scaling0: 0.00
scaling1: 1.00
timelineCount: 2
timeline0: 0.00
timeline1: 1.00
- Wind -
active: true
lowMin: 0.0
lowMax: 0.0
highMin: 15.0
highMax: 15.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Gravity -
active: false
- Tint -
colorsCount: 6
colors0: 1.0
colors1: 0.8
colors2: 0.2
colors3: 1.0
colors4: 0.1
colors5: 0.0
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Transparency -
lowMin: 0.0
lowMax: 0.0
highMin: 1.0
highMax: 1.0
relative: false
scalingCount: 3
scaling0: 1.00
scaling1: 1.00
scaling2: 0.00
timelineCount: 3
timeline0: 0.00
timeline1: 0.70
timeline2: 1.00
- Options -
attached: false
continuous: false
aligned: true
additive: true
behind: false
premultipliedAlpha: true
spriteMode: animated
- Image Paths -
wide.png
square.png


Embers
- Delay -
active: false
- Duration -
lowMin: 500.0
lowMax: 500.0
- Count -
min: 0
max: 50
- Emission -
lowMin: 0.0
lowMax: 0.0
highMin: 40.0
highMax: 40.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Life -
lowMin: 0.0
lowMax: 0.0
highMin: 600.0
highMax: 900.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Life Offset -
active: false
- X Offset -
active: true
lowMin: -5.0
lowMax: 5.0
highMin: 0.0
highMax: 0.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Y Offset -
active: false
- Spawn Shape -
shape: square
- Spawn Width -
lowMin: 0.0
lowMax: 0.0
highMin: 20.0
highMax: 20.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Spawn Height -
lowMin: 0.0
lowMax: 0.0
highMin: 4.0
highMax: 4.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Scale -
lowMin: 0.0
lowMax: 0.0
highMin: 16.0
highMax: 16.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Velocity -
active: true
lowMin: 0.0
lowMax: 0.0
highMin: 40.0
highMax: 90.0
relative: false
scalingCount: 1
scaling0: 1.00
timelineCount: 1
timeline0: 0.00
- Angle -
active: true
lowMin: 90.0
lowMax: 90.0
highMin: 60.0
highMax: 120.0
relative: false
scalingCount: 2
scaling0: 0.00
scaling1: 1.00
timelineCount: 2
timeline0: 0.00
timeline1: 1.00
- Rotation -
active: false
- Wind -
active: false
- Gravity -
active: true
lowMin: 0.0
lowMax: 0.0
highMin: -50.0
highMax: -50.0
relative: false
scalingCount: 2
scaling0: 0.00
scaling1: 1.00
timelineCount: 2
timeline0: 0.00
timeline1: 1.00
- Tint -
colorsCount: 6
colors0: 1.0
colors1: 0.8
colors2: 0.2
colors3: 1.0
colors4: 0.1
colors5: 0.0
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Transparency -
lowMin: 0.0
lowMax: 0.0
highMin: 1.0
highMax: 1.0
relative: false
scalingCount: 3
scaling0: 1.00
scaling1: 1.00
scaling2: 0.00
timelineCount: 3
timeline0: 0.00
timeline1: 0.70
timeline2: 1.00
- Options -
attached: false
continuous: true
aligned: false
additive: true
behind: false
- Image Path -
C:\art\wide.png
