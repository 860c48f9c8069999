// A draft as the first release keeps it in IndexedDB. It opens in every later one, so this file is never edited.
// The file was opened in UTF-16; then a layer was hidden, a picture dropped on the other, and its size mistyped.
const opened =
  '{"dimensions":2,"meta":{"camera":"2d"},"layers":[{"name":"seen","emit":{"bursts":[{"count":1}]},"life":3,"size":20,"sprite":{"texture":"square"}},{"name":"unseen","emit":{"bursts":[{"count":1}]},"life":3,"size":40,"sprite":{"texture":"square"}}]}';

export default {
  database: "sparkdrift-editor",
  databaseVersion: 1,
  store: "drafts",
  key: "0.8521263734493213 2063485725-886944356",
  value: {
    origin: {
      id: "2063485725-886944356",
      file: "squares.json",
      text: opened,
      bytes: new Uint8Array(Buffer.from(opened, "utf16le")),
    },
    text: '{"dimensions":2,"meta":{"camera":"2d"},"layers":[{"name":"seen","emit":{"bursts":[{"count":1}]},"life":3,"size":"10 * pwoer","sprite":{"texture":"data:image/gif;base64,R0lGODlhAQABAIAAAAD/AAAAACwAAAAAAQABAAACAkQBADs="}},{"name":"unseen","emit":{"bursts":[{"count":1}]},"life":3,"size":40,"sprite":{"texture":"square"}}]}',
    good: {
      dimensions: 2,
      meta: { camera: "2d" },
      layers: [
        {
          name: "seen",
          emit: { bursts: [{ count: 1 }] },
          life: 3,
          size: 20,
          sprite: { texture: "data:image/gif;base64,R0lGODlhAQABAIAAAAD/AAAAACwAAAAAAQABAAACAkQBADs=" },
        },
        {
          name: "unseen",
          emit: { bursts: [{ count: 1 }] },
          life: 3,
          size: 40,
          sprite: { texture: "square" },
        },
      ],
    },
    visibility: [undefined, "hidden"],
    saved: opened,
    version: undefined,
    time: 1798218905520,
  },
};
