export const LIGHT = {
  paper: '#faf8f4',
  card: '#ffffff',
  ink: '#16212b',
  muted: '#55616c',
  rule: '#e6e0d4',
  accent: '#0f6b62',
  onAccent: '#ffffff',
  tint: '#e9f3f1',
  late: '#b3261e',
  caution: '#fdf3dc',
  cautionInk: '#5f4200',
};

export const DARK: typeof LIGHT = {
  paper: '#10171d',
  card: '#18222b',
  ink: '#ece9e2',
  muted: '#a3aeb8',
  rule: '#2d3a45',
  accent: '#62c9bc',
  onAccent: '#0b201d',
  tint: '#16332f',
  late: '#ff9d94',
  caution: '#33290f',
  cautionInk: '#f3d68f',
};

/** The countdown band's background and text colours. They are the same in light and dark. */
export const DEEP = { ground: '#0c4a45', ink: '#faf8f4', accent: '#9fe0d5' };

export const SERIF = "Georgia,'Times New Roman',serif";
export const SANS = "-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";
