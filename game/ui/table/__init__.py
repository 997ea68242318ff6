"""The view of the table. Places are in metres, and the camera turns them into pixels."""
