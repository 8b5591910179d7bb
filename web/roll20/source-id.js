/**
 * Return the id by which `py_rules` links a character to Roll20's character `id`.
 * @param {{ id: string }} entry
 */
export const getSourceId = ({ id }) => `roll20:${id}`;
