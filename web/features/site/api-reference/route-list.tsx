import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { failureOf } from '#web/shared/api/failure.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useOpenApiQuery } from './api.ts';
import classes from './reference.module.css';
import { RouteEntry } from './route-entry.tsx';
import { byTag, matches, routesOf } from './routes.ts';

export function RouteList(): ReactNode {
  const { data, error, refetch } = useOpenApiQuery();
  const [filter, setFilter] = useState('');
  if (!data) return error ? <LoadFailure message={failureOf(error).message} retry={refetch} /> : <Loading />;
  const routes = routesOf(data).filter((route) => matches(route, filter));
  return (
    <>
      <div id="routes" className={classes.filter}>
        <TextInput
          type="search"
          label="Find a route"
          placeholder="Such as: step, or GET brokerage"
          value={filter}
          onChange={({ currentTarget }) => setFilter(currentTarget.value)}
        />
        <p role="status">{routes.length > 0 ? count(routes.length, 'route') : 'No route matches.'}</p>
      </div>
      {byTag(routes).map(([tag, own]) => (
        <Panel key={tag} title={tag} flush>
          {own.map((route) => (
            <RouteEntry key={route.id} route={route} schemas={data.components.schemas} />
          ))}
        </Panel>
      ))}
    </>
  );
}
