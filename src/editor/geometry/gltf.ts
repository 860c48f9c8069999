// Reads the triangles of a glTF or GLB model. This module is loaded when it is first needed.
import { colliderOf } from "sparkdrift/three";
import { LoadingManager, MeshBasicMaterial, type InstancedMesh, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import type { JsonObject } from "../document/json.js";
import { MOST_TRIANGLES, welded } from "./triangles.js";

/** An error that is worded for the user already. */
class ModelError extends Error {}

const nameIn = (uri: string): string =>
  uri.replace(/^.*[/\\]/, "").replace(/(%[\da-f]{2})+/gi, decodeURIComponent);

async function bytesAt(uri: string, files: File[]): Promise<ArrayBuffer> {
  const [, base64] = /^data:[^,]*;base64,(.*)$/is.exec(uri) ?? [];
  if (base64 !== undefined)
    return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)).buffer;
  const file = files.find(({ name }) => name === nameIn(uri));
  if (file) return file.arrayBuffer();
  throw new ModelError(
    `Its triangles are in "${nameIn(uri).slice(0, 80)}". Drop that file together with it, or export one .glb.`,
  );
}

/** Takes buffers from the given files alone, and leaves out materials, so that no address in the model is fetched. */
function geometryOnly(parser: GLTFParser, files: File[]): GLTFLoaderPlugin {
  const loadEmbedded = parser.loadBuffer.bind(parser);
  parser.loadBuffer = (index) => {
    const { uri } = parser.json.buffers[index] as { uri?: string };
    return uri === undefined ? loadEmbedded(index) : bytesAt(uri, files);
  };
  delete parser.json.animations;
  return { name: "geometryOnly", loadMaterial: async () => new MeshBasicMaterial() };
}

function trianglesIn(scene: Object3D): number {
  let count = 0;
  scene.traverse((object) => {
    const { isMesh, isInstancedMesh, geometry, count: instances } = object as InstancedMesh;
    if (!isMesh) return;
    const corners = (geometry.index ?? geometry.attributes.position)?.count ?? 0;
    count += Math.floor(corners / 3) * (isInstancedMesh ? instances : 1);
  });
  return count;
}

async function sceneOf(model: File, files: File[]): Promise<Object3D | undefined> {
  const manager = new LoadingManager().setURLModifier(() => {
    throw new Error("it refers to another address");
  });
  const loader = new GLTFLoader(manager)
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => geometryOnly(parser, files));
  try {
    return (await loader.parseAsync(await model.arrayBuffer(), "")).scene;
  } catch (error) {
    if (error instanceof ModelError) throw error;
    const cause = (error as Error).message.replace("THREE.GLTFLoader: ", "");
    if (/draco/i.test(cause))
      throw new ModelError("It is compressed with Draco. Export it again without that compression.");
    throw new ModelError(`It is not a whole glTF 2 model: ${cause}`);
  }
}

/** All its meshes as one, in its scene's coordinates. `files` may hold the buffers that it names. */
export async function readModel(model: File, files: File[]): Promise<JsonObject> {
  const scene = await sceneOf(model, files);
  const count = scene ? trianglesIn(scene) : 0;
  if (count === 0) throw new ModelError("It has no triangles.");
  if (count > MOST_TRIANGLES)
    throw new ModelError(
      `It has ${count.toLocaleString("en")} triangles, and the editor takes ${MOST_TRIANGLES.toLocaleString("en")}. Export a simpler copy.`,
    );
  const { positions, indices } = colliderOf(scene!).shape;
  return welded({ positions, indices });
}
