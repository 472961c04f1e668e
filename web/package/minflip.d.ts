// The loader that Emscripten writes beside the WebAssembly file.
export default function create(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  onReport(json: string): boolean;
}): Promise<{
  _minflip_call(request: number, pixels: number): number;
  _malloc(bytes: number): number;
  HEAPU8: Uint8Array;
  _free(pointer: number): void;
  stringToNewUTF8(text: string): number;
  UTF8ToString(pointer: number): string;
}>;
