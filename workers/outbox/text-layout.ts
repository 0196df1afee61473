import type { Block, Letter, Link, Task } from './letter.ts';

const linkText = (link: Link): string => `${link.label}: ${link.url}`;

const taskText = ({ title, due }: Task): string => `  * ${title}${due && `\n    ${due}`}`;

function blockText(block: Block): string {
  switch (block.type) {
    case 'paragraph':
    case 'byline':
      return block.text;
    case 'list':
      return block.items.map(taskText).join('\n');
    case 'quote':
      return block.text.replace(/^/gm, '> ');
    case 'code':
      return `    ${block.code}`;
    case 'button':
      return linkText(block);
    case 'warning':
      return `${block.title.toUpperCase()}\n${block.text}`;
    case 'tasks':
      return [
        '-'.repeat(40),
        block.heading,
        ...block.lines,
        '',
        ...block.tasks.map(taskText),
        ...(block.tasks.length > 0 ? [''] : []),
        ...[block.button ?? [], block.links].flat().map(linkText),
      ].join('\n');
  }
}

/** Lines are not wrapped, so that a street address or a title can be searched for as it was typed. */
export function letterText(letter: Letter): string {
  const footer = [
    '-- \nClosing Countdown',
    letter.footer,
    ...(letter.footerLinks ?? []).map(linkText),
    letter.unsubscribeUrl && linkText({ label: 'Unsubscribe', url: letter.unsubscribeUrl }),
  ];
  const parts = [letter.heading ?? letter.subject, ...letter.blocks.map(blockText)];
  return `${parts.join('\n\n')}\n\n${footer.filter(Boolean).join('\n')}\n`;
}
