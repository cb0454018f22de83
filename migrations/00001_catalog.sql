-- +goose Up

CREATE TABLE space (
    id         uuid PRIMARY KEY,
    slug       text COLLATE "C" NOT NULL CONSTRAINT space_slug UNIQUE,
    name       text NOT NULL,
    -- Replaced whenever a member, token or workflow changes, so a replica can tell whether its copies are current.
    stamp      uuid NOT NULL DEFAULT gen_random_uuid(),
    created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

CREATE TABLE member (
    space_id      uuid NOT NULL REFERENCES space,
    id            uuid NOT NULL,
    kind          text NOT NULL CONSTRAINT member_kind CHECK (kind IN ('USER', 'AGENT')),
    handle        text NOT NULL,
    folded_handle text COLLATE "C" NOT NULL,
    name          text NOT NULL,
    email         text,
    access        text NOT NULL CONSTRAINT member_access CHECK (access IN ('ADMIN', 'EDITOR', 'MEMBER', 'VIEWER')),
    groups        text[] NOT NULL,
    active        boolean NOT NULL,
    revision      integer NOT NULL,
    issuer        text,
    subject       text,
    created_at    timestamptz NOT NULL,
    PRIMARY KEY (space_id, id),
    CONSTRAINT member_handle UNIQUE (space_id, folded_handle),
    CONSTRAINT only_agents_have_revisions CHECK ((kind = 'AGENT') = (revision > 0))
);
CREATE UNIQUE INDEX member_identity ON member (subject, issuer, space_id) WHERE subject IS NOT NULL;

CREATE TABLE agent_revision (
    space_id     uuid NOT NULL,
    agent_id     uuid NOT NULL,
    number       integer NOT NULL,
    name         text NOT NULL,
    description  text NOT NULL,
    instructions text NOT NULL,
    created_at   timestamptz NOT NULL,
    PRIMARY KEY (space_id, agent_id, number),
    FOREIGN KEY (space_id, agent_id) REFERENCES member
);

CREATE TABLE token (
    space_id   uuid NOT NULL,
    id         uuid NOT NULL,
    member_id  uuid NOT NULL,
    name       text NOT NULL,
    hash       bytea NOT NULL CONSTRAINT token_hash UNIQUE,
    created_by uuid NOT NULL,
    created_at timestamptz NOT NULL,
    expires_at timestamptz,
    revoked_at timestamptz,
    PRIMARY KEY (space_id, id),
    FOREIGN KEY (space_id, member_id) REFERENCES member
);
CREATE INDEX token_by_member ON token (member_id) WHERE revoked_at IS NULL;

-- The name, description and status repeat those of the newest revision.
CREATE TABLE workflow (
    space_id    uuid NOT NULL REFERENCES space,
    id          uuid NOT NULL,
    key         text COLLATE "C" NOT NULL,
    name        text NOT NULL,
    description text NOT NULL,
    status      text NOT NULL CONSTRAINT workflow_status CHECK (status IN ('DRAFT', 'PUBLISHED', 'ARCHIVED')),
    revision    integer NOT NULL,
    targets     uuid[] NOT NULL,
    created_by  uuid NOT NULL,
    created_at  timestamptz NOT NULL,
    updated_at  timestamptz NOT NULL,
    PRIMARY KEY (space_id, id),
    CONSTRAINT workflow_key UNIQUE (space_id, key)
);

CREATE TABLE revision (
    space_id    uuid NOT NULL,
    workflow_id uuid NOT NULL,
    number      integer NOT NULL,
    name        text NOT NULL,
    description text NOT NULL,
    status      text NOT NULL,
    definition  text NOT NULL,
    plan        json NOT NULL,
    created_by  uuid NOT NULL,
    created_at  timestamptz NOT NULL,
    PRIMARY KEY (space_id, workflow_id, number),
    FOREIGN KEY (space_id, workflow_id) REFERENCES workflow
);
