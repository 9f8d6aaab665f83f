name: mcproof
description: Check an MCP server against the specification, with annotations and a job summary.

inputs:
  verb:
    description: One of server, client, fuzz, replay and report.
    default: server
  args:
    description: >-
      The rest of the command line, such as `--baseline mcproof-baseline.yaml -- python server.py`. Quotes group words,
      and nothing is expanded. Leave it out to check the targets of mcproof.toml.
    default: ""
  host:
    description: For `server`, the hosts whose refusals fail the job, such as `claude,openai` or `all`.
    default: ""
  contract:
    description: For `server`, the file that `--update-contract` wrote. What breaks a caller fails the job.
    default: ""
  working-directory:
    description: Where to run.
    default: .

runs:
  using: composite
  steps:
    # `hashFiles` cannot see an action's own files, which lie outside the workspace.
    - name: Identify this mcproof
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock src suites corpus -type f | LC_ALL=C sort | tr '\n' '\0' |
          xargs -0 cksum | git hash-object --stdin)
        echo "key=mcproof-$RUNNER_OS-${ImageOS:-own}-$RUNNER_ARCH-$hash" >> "$GITHUB_OUTPUT"

    - name: Restore mcproof
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/mcproof
        key: ${{ steps.source.outputs.key }}

    - name: Build mcproof
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
        rustup toolchain install "$version" --profile minimal --no-self-update
        cargo "+$version" install --locked --force --path . \
          --root "$RUNNER_TEMP/mcproof" --target-dir "$RUNNER_TEMP/mcproof-build"

    # Saved before the check, since a job that fails saves nothing at its end.
    - name: Save mcproof
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/mcproof
        key: ${{ steps.source.outputs.key }}

    - name: Run mcproof
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        MCPROOF_VERB: ${{ inputs.verb }}
        MCPROOF_ARGS: ${{ inputs.args }}
        MCPROOF_HOST: ${{ inputs.host }}
        MCPROOF_CONTRACT: ${{ inputs.contract }}
      run: |
        echo "$RUNNER_TEMP/mcproof/bin" >> "$GITHUB_PATH"
        # xargs reads quotes as a shell does, but runs and expands nothing.
        list=$(mktemp)
        printf '%s\n' "--github $MCPROOF_ARGS" | xargs printf '%s\0' > "$list"
        words=(${MCPROOF_HOST:+"--host=$MCPROOF_HOST"} ${MCPROOF_CONTRACT:+"--contract=$MCPROOF_CONTRACT"})
        while IFS= read -r -d '' word; do words+=("$word"); done < "$list"
        rm "$list"
        PATH="$RUNNER_TEMP/mcproof/bin:$PATH" mcproof "$MCPROOF_VERB" "${words[@]}"
