import { type ReactNode, useEffect, useState } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { Navigate, useLocation, useNavigate } from 'react-router-dom';
import { selectIsSaving, selectProblem } from '#web/shared/contract/completion/finishing.ts';
import { Loading } from '#web/shared/ui/states.tsx';
import { logoutRequested, useSession } from './session.ts';

/** Logging out is a navigation, so that a form with unsaved changes can ask first. */
export function useLogout(): () => void {
  const navigate = useNavigate();
  return () => void navigate('/logout', { state: { pressed: true } });
}

export function LogoutPage(): ReactNode {
  const dispatch = useDispatch();
  const session = useSession();
  // Only our own button sets this state, so a link from another site cannot log anyone out.
  const pressed = useLocation().state?.pressed === true;
  // What looks done on Today is saved first. If that fails, the user stays logged in and sees why.
  const isSaving = useSelector(selectIsSaving);
  const problem = useSelector(selectProblem);
  const [problemBefore] = useState(problem);
  const hasFailed = problem.length > problemBefore.length;
  useEffect(() => {
    if (pressed && !isSaving && !hasFailed) dispatch(logoutRequested());
  }, [pressed, isSaving, hasFailed, dispatch]);
  if (session && hasFailed) return <Navigate to="/today" replace />;
  if (session && pressed && isSaving) return <Loading />;
  return pressed && session ? null : <Navigate to="/login" replace />;
}
