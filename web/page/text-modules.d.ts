/** esbuild bundles an imported text file as a string. */
declare module "*.txt" {
  const text: string;
  export default text;
}
