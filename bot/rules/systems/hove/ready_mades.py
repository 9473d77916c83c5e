"""Units to pick up and play. All are Highball's own."""

READY_MADES = {
    "Line company": "infantry 6",
    "Rifle battalion": "infantry 8",
    "Railway guard": "infantry 4",
    "Sappers": "infantry 3",
    "War band": "infantry 10",
    "Lancers": "cavalry 4",
    "Mounted scouts": "cavalry 2",
    "Field battery": "guns 2",
    "Siege battery": "guns 4",
}
