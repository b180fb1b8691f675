"""The game that `cardwright new` starts from. It lies a level down, so as not to be on the shelf."""
