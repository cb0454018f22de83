-- +goose Up

-- Null for a revision that was saved before authors were kept, or that sign-in made.
ALTER TABLE agent_revision ADD created_by uuid;
