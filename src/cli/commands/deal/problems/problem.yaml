# Add the author, and the license that you publish the problem under.
name: NAME
uuid: UUID
source: SOURCE
validator_flags: case_sensitive
limits:
  memory: 1024
