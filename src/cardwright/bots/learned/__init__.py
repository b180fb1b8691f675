"""The bot that teaches itself any game. `lab/training.py` says how to get one, and docs/bots.md how it works.

A view and its moves become tokens (`traits`, `tokens`, `relations`, `position`, `offers`), which a network
scores (`network`, `mind`, `bot`). Its weights are a `policy`, from `selfplay`, `descent` and `training`.
"""
