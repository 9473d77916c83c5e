-- A train's latest posts now stay after delivery, so that they can grow or be struck out by an undo.
DROP INDEX posts_by_channel;
CREATE INDEX posts_waiting ON posts (channel) WHERE version > delivered;
