-- Three tables as version 1 stored them. Never change this file.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE decks (
    digest TEXT PRIMARY KEY,
    cards TEXT NOT NULL
);
INSERT INTO "decks" VALUES('a2ca34c97bdb78de8267bcc6704af544281b91a1ecc0f20e357a06c883f8bd4b','[{"name": "Fire", "count": 11, "type": "fire", "text": "Stay and fight. Left in your hand at the end, it scores if most of the cards in all hands are Fire.", "flavour": "Three shovels might do it. You are fairly sure the others went to fetch theirs.", "cells": {"name": "Fire", "type": "fire", "count": "11", "text": "Stay and fight. Left in your hand at the end, it scores if most of the cards in all hands are Fire.", "flavour": "Three shovels might do it. You are fairly sure the others went to fetch theirs."}, "row": 2}, {"name": "Run", "count": 11, "type": "run", "text": "Get out. Left in your hand at the end, it scores if most of the cards in all hands are Run.", "flavour": "You only saddled the horse so that it would feel included.", "cells": {"name": "Run", "type": "run", "count": "11", "text": "Get out. Left in your hand at the end, it scores if most of the cards in all hands are Run.", "flavour": "You only saddled the horse so that it would feel included."}, "row": 3}]');
CREATE TABLE members (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;
INSERT INTO "members" VALUES('5acde08d590d0628','af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9');
INSERT INTO "members" VALUES('abfc41d067507253','af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9');
INSERT INTO "members" VALUES('e527864368f8eba0','af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9');
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    place INTEGER NOT NULL,  -- how many steps came before these
    steps TEXT NOT NULL,     -- a JSON list
    turn INTEGER NOT NULL,
    waiting TEXT NOT NULL,   -- a JSON list of the seats to move next; empty once the game is over
    made REAL NOT NULL,
    PRIMARY KEY (table_id, place)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('5acde08d590d0628',0,'["1: put down [Run]"]',1,'[0, 2]',1.79818252708189725876e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',1,'["0: put down [Fire]"]',1,'[2]',1.79818252709310364726e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',2,'["2: put down [Fire]", "deal: Run"]',1,'[1]',1.79818252710542702673e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',4,'["1: bet on [Run] 1"]',1,'[2]',1.7981825271135468483e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',5,'["2: bet on [Fire] 1"]',1,'[0]',1.79818252712048864362e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',6,'["0: bet on [Fire] 4", "deal: Run"]',2,'[0, 1, 2]',1.79818252713476252552e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',8,'["1: put down [Run]"]',2,'[0, 2]',1.7981825271499812603e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',9,'["0: put down [Fire]"]',2,'[2]',1.79818252715765094758e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',10,'["2: put down [Fire]", "deal: Run"]',2,'[2]',1.79818252716568207738e+09);
INSERT INTO "moves" VALUES('5acde08d590d0628',12,'["2: bet on [Run] 1"]',2,'[0]',1.79818252717391753202e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',0,'["1: put down [Fire]"]',1,'[0, 2]',1.7981825268411285877e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',1,'["0: put down [Fire]"]',1,'[2]',1.79818252685336852072e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',2,'["2: put down [Fire]", "deal: Fire"]',1,'[1]',1.79818252686058115954e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',4,'["1: bet on [Fire] 1"]',1,'[2]',1.79818252687434530258e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',5,'["2: bet on [Fire] 1"]',1,'[0]',1.79818252688639354701e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',6,'["0: bet on [Run] 2", "deal: Fire"]',2,'[0, 1, 2]',1.79818252689671516418e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',8,'["1: put down [Fire]"]',2,'[0, 2]',1.7981825269045910835e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',9,'["0: put down [Run]"]',2,'[2]',1.79818252690966486929e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',10,'["2: put down [Fire]", "deal: Fire"]',2,'[2]',1.79818252691799402242e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',12,'["2: bet on [Fire] 1"]',2,'[0]',1.79818252693435740472e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',13,'["0: bet on [Fire] 1"]',2,'[1]',1.79818252695052719115e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',14,'["1: bet on [Fire] 1", "deal: Fire"]',3,'[0, 1, 2]',1.79818252696664071087e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',16,'["1: put down [Fire]"]',3,'[0, 2]',1.7981825269742472171e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',17,'["0: put down [Fire]"]',3,'[2]',1.79818252698112583153e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',18,'["2: put down [Fire]", "deal: Run"]',3,'[0]',1.79818252699344563482e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',20,'["0: bet on [Run] 1"]',3,'[1]',1.79818252700226831439e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',21,'["1: bet on [Run] 1"]',3,'[2]',1.79818252701172757142e+09);
INSERT INTO "moves" VALUES('abfc41d067507253',22,'["2: bet on [Run] 1", "deal: Fire"]',3,'[]',1.79818252702241110794e+09);
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    plan TEXT NOT NULL,
    made REAL NOT NULL
);
INSERT INTO "tables" VALUES('e527864368f8eba0','{"kit":{"game":"run-fire","title":"Run! Fire!","source":"run-fire","rules_version":1,"players":3,"options":{"coins":10,"survive_above":10,"card_points":2,"no_winner":"dealer","betting":"in_turn","payout":"equal","losers_win":false,"open_hands":false,"reverse":false},"deck":"a2ca34c97bdb78de8267bcc6704af544281b91a1ecc0f20e357a06c883f8bd4b","art":"","skin":"","legend":[]},"chairs":[{"name":"Ana","bot":"sensible","holder":"af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9","lent":false,"claim":""},{"name":"Heron","bot":"sensible","holder":"","lent":false,"claim":""},{"name":"Wren","bot":"sensible","holder":"","lent":false,"claim":""}],"host":"af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9","invitation":"ID7B4ok1Nosn2xHheup8sQ","started":false,"inherited":false,"skip":0,"seating":null,"pace":"instant","clock":0,"rematch":null}',1.79818252672039127345e+09);
INSERT INTO "tables" VALUES('abfc41d067507253','{"kit":{"game":"run-fire","title":"Run! Fire!","source":"run-fire","rules_version":1,"players":3,"options":{"coins":10,"survive_above":10,"card_points":2,"no_winner":"dealer","betting":"in_turn","payout":"equal","losers_win":false,"open_hands":false,"reverse":false},"deck":"a2ca34c97bdb78de8267bcc6704af544281b91a1ecc0f20e357a06c883f8bd4b","art":"","skin":"","legend":[]},"chairs":[{"name":"Ana","bot":"sensible","holder":"af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9","lent":false,"claim":""},{"name":"Heron","bot":"sensible","holder":"","lent":false,"claim":""},{"name":"Wren","bot":"sensible","holder":"","lent":false,"claim":""}],"host":"af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9","invitation":"6KXu-oaemDJoSjt7u8ZUbQ","started":true,"inherited":false,"skip":0,"seating":{"question":"Who is tallest?","first":0},"pace":"instant","clock":0,"rematch":null}',1.79818252680452132221e+09);
INSERT INTO "tables" VALUES('5acde08d590d0628','{"kit":{"game":"run-fire","title":"Run! Fire!","source":"run-fire","rules_version":1,"players":3,"options":{"coins":10,"survive_above":10,"card_points":2,"no_winner":"dealer","betting":"in_turn","payout":"equal","losers_win":false,"open_hands":false,"reverse":false},"deck":"a2ca34c97bdb78de8267bcc6704af544281b91a1ecc0f20e357a06c883f8bd4b","art":"","skin":"","legend":[]},"chairs":[{"name":"Ana","bot":"sensible","holder":"af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9","lent":false,"claim":""},{"name":"Heron","bot":"sensible","holder":"","lent":false,"claim":""},{"name":"Wren","bot":"sensible","holder":"","lent":false,"claim":""}],"host":"af41771f7473c57f1e7c042ed821ed9d959c41a328ecf8d4f9db728a464473f9","invitation":"uGSGAbp19NXP2C1GSTgqjA","started":true,"inherited":false,"skip":0,"seating":{"question":"Who is tallest?","first":0},"pace":"instant","clock":0,"rematch":null}',1.79818252704034543037e+09);
CREATE INDEX members_by_key ON members (key);
COMMIT;
