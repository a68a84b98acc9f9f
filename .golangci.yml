version: "2"
linters:
  enable: [bodyclose, copyloopvar, depguard, errorlint, intrange, misspell, modernize, nilerr, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    staticcheck:
      checks: [all, -ST1005] # errors are sentences that people read
    depguard:
      rules:
        wails-only-in-main:
          files: ["**/backend/**"]
          deny:
            - pkg: github.com/wailsapp
        # The order of the packages is in docs/architecture.md, and make lint checks it against that table.
        only-the-panel-imports-the-core:
          files: ["**/backend/**", "!**/backend/panel/**", "!$test"]
          deny:
            - pkg: patchbay/backend/live$
            - pkg: patchbay/tests
        pure-packages-reach-nothing:
          files: ["**/backend/{edit,present,forecast}/**", "!$test"]
          deny:
            - pkg: os
            - pkg: net
            - pkg: patchbay/backend/safefile
            - pkg: patchbay/backend/proc
  exclusions:
    presets: [std-error-handling, comments]
    paths: [node_modules]
    rules:
      - path: backend/conn/ # Pi still offers roots and asks for logs, which the SDK marks as deprecated
        text: SA1019
formatters:
  enable: [gci, gofmt, golines]
  settings:
    gci:
      sections: [standard, default, prefix(patchbay)]
    golines:
      max-len: 120
      tab-len: 4
      reformat-tags: false
