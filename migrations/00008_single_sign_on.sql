-- +goose Up

ALTER TABLE member
    -- When the issuer last vouched for the member. Their tokens lapse a set time after it.
    -- The default gives existing members the time of the upgrade, and rewrites no row.
    ADD COLUMN vouched_at timestamptz DEFAULT now(),
    -- When the newest JWT seen for the member was issued. An older JWT changes nothing.
    ADD COLUMN newest_jwt_at timestamptz,
    -- The first JWT with this verified address becomes this member.
    ADD COLUMN link_email text COLLATE "C";

ALTER TABLE member ALTER COLUMN vouched_at DROP DEFAULT;

CREATE UNIQUE INDEX member_link_email ON member (link_email, space_id) WHERE link_email IS NOT NULL;
