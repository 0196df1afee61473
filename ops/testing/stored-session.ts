/** What `localStorage` holds after a user of `product.user` has logged in. */
export const storedSession = ({ email, tokens }, role) => ({
  email,
  role,
  idToken: tokens.IdToken,
  accessToken: tokens.AccessToken,
  refreshToken: tokens.RefreshToken,
  refreshTokenExp: Date.UTC(2200, 0),
});
