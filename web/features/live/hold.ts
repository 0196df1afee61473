import { createSlice } from '@reduxjs/toolkit';
import { useEffect } from 'react';
import { useDispatch } from 'react-redux';

/** The number of open forms that have paused live updates. */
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

/** Pauses live updates while a form is open. Other people's changes are then found on saving, as a conflict. */
export function useHoldLiveUpdates(isOn = true): void {
  const dispatch = useDispatch();
  useEffect(() => {
    if (!isOn) return undefined;
    dispatch(held());
    return () => void dispatch(released());
  }, [isOn, dispatch]);
}
