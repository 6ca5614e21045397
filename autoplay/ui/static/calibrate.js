// The view for calibrate.

export function mountCalibrate() {
  return () => {};
}
