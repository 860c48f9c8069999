// A draft as the first release keeps it under `sparkdrift edit fire.json`, after Size was changed and not saved.
// It opens in every later release, so this file is never edited.
const opened = '{\n\t"life": 3,\n\t"size": 1.0\n}\n';

export default {
  database: "sparkdrift-editor",
  databaseVersion: 1,
  store: "drafts",
  key: "0.3127649107725531 1190732846-3405918276",
  value: {
    origin: {
      id: "1190732846-3405918276",
      file: "fire.json",
      text: opened,
      bytes: new Uint8Array(Buffer.from(opened)),
    },
    text: '{\n\t"life": 3,\n\t"size": 2\n}\n',
    good: { life: 3, size: 2 },
    visibility: [],
    saved: opened,
    version: '"3e7d0e1049358c50e52eb4f811574eee1dde74dd2ad9b78b3ccb7fce9fca1a88"',
    time: 1798218905520,
  },
};
