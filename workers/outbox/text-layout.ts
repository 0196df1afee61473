import type { Block, Letter, Link } from './letter.ts';

const linkText = (link: Link): string => `${link.label}: ${link.url}`;

function blockText(block: Block): string {
  switch (block.type) {
    case 'paragraph':
      return block.text;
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
        ...block.tasks.map((task) => `  * ${task.title}\n    ${task.due}`),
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
    letter.unsubscribeUrl && linkText({ label: 'Unsubscribe', url: letter.unsubscribeUrl }),
  ];
  const parts = [letter.heading ?? letter.subject, ...letter.blocks.map(blockText)];
  return `${parts.join('\n\n')}\n\n${footer.filter(Boolean).join('\n')}\n`;
}
