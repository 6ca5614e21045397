// The view for fix.

export function mountFix() {
  return () => {};
}
