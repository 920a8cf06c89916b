version: v2
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: generated
    opt: target=js,import_extension=js
