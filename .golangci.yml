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
        nothing-imports-the-top:
          files: ["**/backend/**", "!**/backend/cli/**", "!$test"]
          deny:
            - pkg: patchbay/backend/cli
            - pkg: patchbay/backend/panel
            - pkg: patchbay/tests
        view-is-a-leaf:
          files: ["**/backend/view/**"]
          allow: [patchbay/backend/problem]
        pi-rules-stand-alone:
          files: ["**/backend/{jsonedit,safefile,pi,plan}/**", "!$test"]
          list-mode: lax
          allow: [patchbay/backend/problem, patchbay/backend/jsonedit, patchbay/backend/safefile, patchbay/backend/pi]
          deny:
            - pkg: patchbay/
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
