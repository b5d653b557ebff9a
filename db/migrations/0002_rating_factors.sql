ALTER TABLE levels ADD COLUMN factors TEXT;         -- a JSON object: what the weights multiply; NULL for formula 1 and estimates
ALTER TABLE levels ADD COLUMN estimate_low REAL;    -- an estimate's interval
ALTER TABLE levels ADD COLUMN estimate_high REAL;
