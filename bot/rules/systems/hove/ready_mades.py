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

NOTES = {
    "Line company": "6 infantry: a sound guard for a train",
    "Rifle battalion": "8 infantry: hard to storm past",
    "Railway guard": "4 infantry",
    "Sappers": "3 infantry, for clearing the line",
    "War band": "10 infantry: strong enough to storm a train",
    "Lancers": "4 cavalry, who march twice as far",
    "Mounted scouts": "2 cavalry, who march twice as far",
    "Field battery": "2 guns, which fire twice as far",
    "Siege battery": "4 guns, which fire twice as far",
}
