import { createSlice } from '@reduxjs/toolkit';
import { useEffect } from 'react';
import { useDispatch } from 'react-redux';

/** How many forms are open that must keep the data which they began from. */
export const holdSlice = createSlice({
  name: 'liveHolds',
  initialState: 0,
  reducers: {
    held: (holds) => holds + 1,
    released: (holds) => holds - 1,
  },
  selectors: { selectIsHeld: (holds) => holds > 0 },
});

export const { held, released } = holdSlice.actions;
export const { selectIsHeld } = holdSlice.selectors;

/** Other people's changes wait until this form closes. Saving finds them by the version, as a conflict. */
export function useHoldLiveUpdates(isOn = true): void {
  const dispatch = useDispatch();
  useEffect(() => {
    if (!isOn) return undefined;
    dispatch(held());
    return () => void dispatch(released());
  }, [isOn, dispatch]);
}
