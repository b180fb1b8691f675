-- A card list goes when the last table that uses it does.
ALTER TABLE tables ADD COLUMN deck TEXT;
UPDATE tables SET deck = json_extract(plan, '$.kit.deck') WHERE json_valid(plan);
CREATE INDEX tables_by_deck ON tables (deck);

-- A damaged plan cannot say which list is its own, so beside one the lists all stay.
DELETE FROM decks WHERE digest NOT IN (SELECT deck FROM tables);

CREATE TRIGGER table_deleted AFTER DELETE ON tables BEGIN
    DELETE FROM decks WHERE digest = old.deck AND NOT EXISTS (SELECT 1 FROM tables WHERE deck = old.deck);
END;

CREATE TRIGGER deck_changed AFTER UPDATE OF deck ON tables WHEN old.deck IS NOT new.deck BEGIN
    DELETE FROM decks WHERE digest = old.deck AND NOT EXISTS (SELECT 1 FROM tables WHERE deck = old.deck);
END;

-- How a finished game ended, as JSON, which can be shown whatever becomes of its rules.
CREATE TABLE endings (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    ending TEXT NOT NULL
);
