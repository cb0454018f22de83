-- +goose Up

-- PostgreSQL refuses to delete from a published table that has no replica identity. This one has no key
-- to use: transaction IDs can repeat in a database that was moved to another cluster.
ALTER TABLE change REPLICA IDENTITY FULL;

-- Under such a publication the table may have grown past what one trim can delete in its time.
-- Its rows only wake running replicas, and a replica that starts reads none of the earlier ones.
TRUNCATE change;
