import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { Badge, type Tone } from '#web/shared/ui/badge.tsx';
import type { Content, Schemas } from './document.ts';
import { FieldList } from './field-list.tsx';
import { type Field, fieldsOf, isOnlyTolerated } from './fields.ts';
import { Prose } from './prose.tsx';
import classes from './reference.module.css';
import { accessOf, type Route } from './routes.ts';

const TONES: Record<string, Tone> = { Public: 'green', 'Read key': 'blue', 'Write key': 'yellow' };

const PLACES = { path: 'In the path', query: 'In the query', header: 'Headers' };

interface RouteProps {
  route: Route;
  schemas: Schemas;
}

function Details({ route, schemas }: RouteProps): ReactNode {
  const fieldsIn = (part: Content | undefined): Field[] =>
    fieldsOf(part?.content?.['application/json']?.schema ?? {}, schemas);
  const parametersIn = (place: string): Field[] =>
    (route.parameters ?? [])
      .filter((parameter) => parameter.in === place)
      .map(({ name, required = false, description, schema }) => ({
        name,
        required,
        schema: { ...schema, ...(description && { description }) },
      }));
  const sent = [
    ...Object.entries(PLACES).map(([place, title]) => ({ title, fields: parametersIn(place) })),
    { title: 'Body', fields: fieldsIn(route.requestBody).filter((field) => !isOnlyTolerated(field)) },
  ];
  const replies = Object.entries(route.responses).filter(([status]) => status !== 'default');
  return (
    <div className={classes.details}>
      {route.description && (
        <p>
          <Prose text={route.description} />
        </p>
      )}
      <p>
        {accessOf(route).sentence}{' '}
        <Link to={`#${route.id}`} replace preventScrollReset>
          Link to this route
        </Link>
      </p>
      {sent
        .filter(({ fields }) => fields.length > 0)
        .map(({ title, fields }) => (
          <div key={title}>
            <h3>{title}</h3>
            <FieldList fields={fields} schemas={schemas} />
          </div>
        ))}
      {replies.length === 0 && <p>The reply is a file or a stream, as described above.</p>}
      {replies.map(([status, reply]) => (
        <div key={status}>
          <h3>Reply {status}</h3>
          {fieldsIn(reply).length > 0 ? (
            <FieldList fields={fieldsIn(reply)} schemas={schemas} isReply />
          ) : (
            <p>{Object.keys(reply.content ?? {}).join(', ')} with no named fields.</p>
          )}
        </div>
      ))}
    </div>
  );
}

export function RouteEntry({ route, schemas }: RouteProps): ReactNode {
  const isLinked = useLocation().hash === `#${route.id}`;
  const [isOpen, setOpen] = useState(isLinked);
  const entry = useRef<HTMLDetailsElement>(null);
  const { label } = accessOf(route);

  // The browser looked for the address's target before the document had arrived.
  useEffect(() => {
    if (!isLinked) return;
    setOpen(true);
    entry.current?.scrollIntoView();
  }, [isLinked]);

  return (
    <details
      ref={entry}
      id={route.id}
      className={classes.route}
      open={isOpen}
      onToggle={({ target, currentTarget }) => target === currentTarget && setOpen(currentTarget.open)}
    >
      <summary>
        <code>
          <b>{route.method}</b> {route.path}
        </code>
        <Badge tone={TONES[label] ?? 'grey'}>{label}</Badge>
        <span className={classes.about}>
          <Prose text={route.summary ?? ''} />
        </span>
      </summary>
      {isOpen && <Details route={route} schemas={schemas} />}
    </details>
  );
}
