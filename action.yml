name: POKETS verify
description: Installs pokets, and verifies the games in pictures and the files of checksum lists

inputs:
  files:
    description: Pictures and .sfv lists, one on each line. A line may be a pattern, such as dist/game-*.jpg.
    required: true
  same-as:
    description: A file, a folder or another picture whose game the pictures must hold
    default: ""
  crc32:
    description: The CRC32 that the game in each picture must have
    default: ""
  complete:
    description: With true, a file in a list's folder that the list does not name is a failure
    default: "false"

runs:
  using: composite
  steps:
    # The inputs travel as variables. Pasted into the command, they would be code.
    - shell: bash
      env:
        POKETS_FILES: ${{ inputs.files }}
        POKETS_SAME_AS: ${{ inputs.same-as }}
        POKETS_CRC32: ${{ inputs.crc32 }}
        POKETS_COMPLETE: ${{ inputs.complete }}
      run: bash "$GITHUB_ACTION_PATH/.ci/verify"
