"""Characters to pick up and play. All are Highball's own."""

READY_MADES = {
    "Duellist": "Brawn 2, Finesse 3, Wits 3, Resolve 2, Panache 3, Fencing 3, Parry 3, Footwork 2, "
    "Balance 2, Climbing 2, Leaping 1, Rolling 1, Swinging 1, fencing sword",
    "Acrobat": "Brawn 3, Finesse 3, Wits 2, Resolve 2, Panache 3, Knife 2, Footwork 3, Balance 3, "
    "Climbing 3, Leaping 3, Rolling 3, Swinging 3, knife",
    "Coachman": "Brawn 3, Finesse 2, Wits 3, Resolve 3, Panache 2, Pugilism 2, Firearms 2, Footwork 2, "
    "Balance 2, Climbing 2, Drive Carriage 3, Rolling 1, Swinging 1, fists, musket",
    "Highwayman": "Brawn 3, Finesse 3, Wits 2, Resolve 2, Panache 2, Fencing 2, Firearms 3, Parry 2, "
    "Footwork 2, Balance 1, Climbing 1, Ride 3, Rolling 1, Swinging 2, fencing sword, pistol",
    "Bodyguard": "Brawn 4, Finesse 2, Wits 2, Resolve 3, Panache 2, Heavy Weapon 3, Pugilism 2, Parry 2, "
    "Footwork 1, Balance 1, Climbing 1, Leaping 1, heavy weapon, fists",
    "Courtier": "Brawn 2, Finesse 2, Wits 3, Resolve 2, Panache 3, Knife 2, Firearms 2, Footwork 3, "
    "Balance 1, Climbing 1, Drive Carriage 1, Swinging 1, knife, pistol, drama 4",
    "Fencing Master": "Brawn 2, Finesse 3, Wits 3, Resolve 2, Panache 3, Fencing 3, Parry 2, Footwork 2, "
    "Balance 2, Climbing 2, Leaping 1, Swinging 1, Feint 3, Riposte 2, Tagging 2, Disarm 2, fencing sword",
    "Corsair": "Brawn 3, Finesse 3, Wits 2, Resolve 2, Panache 2, Fencing 2, Firearms 2, Parry 1, "
    "Footwork 2, Balance 3, Climbing 3, Leaping 2, Swinging 3, Pommel Strike 2, Corps-a-corps 3, "
    "fencing sword, 3 pistols",
    "Wicked Count": "villain, Brawn 3, Finesse 3, Wits 3, Resolve 3, Panache 3, Fencing 3, Parry 3, "
    "Footwork 3, Balance 2, Climbing 2, Leaping 2, Rolling 1, Swinging 2, fencing sword",
    "Hired Blade": "henchman, Brawn 2, Finesse 3, Wits 2, Resolve 2, Panache 2, Fencing 2, Parry 2, "
    "Footwork 2, Balance 1, Climbing 1, Leaping 1, Swinging 2, fencing sword",
    "Footpads": "brutes 6, threat 1, knife",
    "Guardsmen": "brutes 6, threat 2, fencing sword",
}

NOTES = {
    "Duellist": "Three actions a Round, and a fine sword and parry",
    "Acrobat": "Climbs, leaps and keeps their feet better than anyone",
    "Coachman": "The best hand on the reins, with a musket",
    "Highwayman": "Sword, pistol and a good seat on a horse",
    "Bodyguard": "Slow and hard to hurt, with a heavy blade",
    "Courtier": "Hard to hit, with a pistol and four Drama dice",
    "Fencing Master": "Feints, ripostes, tags and disarms",
    "Corsair": "Three pistols, dirty tricks and sea legs",
    "Wicked Count": "A villain: deadly, but with no Drama dice of their own",
    "Hired Blade": "A henchman: out after half a hero's wounds",
    "Footpads": "A weak Brute squad: every hit drops one",
    "Guardsmen": "A Brute squad with swords: every hit drops one",
}
