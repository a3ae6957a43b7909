import { MESSAGES } from './service-messages.ts';
import { REASONS } from './service-reasons.ts';
import { language } from './translate.ts';

// The service writes English, which its API and stored versions keep. The page knows that English by sight.

const HOLE = /\{(\d)\}/g;

/** Gives the Chinese of a text that the table holds, with the values in its holes translated too. */
function createLookup(table: Record<string, string>): (text: string) => string | undefined {
  const forms = Object.entries(table).map(([english, chinese]) => ({
    pattern: new RegExp(`^${english.replace(/[.*+?^$()[\]|\\]/g, '\\$&').replace(HOLE, '(.+?)')}$`),
    chinese,
  }));
  return function lookUp(text: string): string | undefined {
    for (const { pattern, chinese } of forms) {
      const values = pattern.exec(text)?.slice(1);
      if (values) return chinese.replace(HOLE, (_, at: number) => lookUp(values[at]!) ?? values[at]!);
    }
    return undefined;
  };
}

const lookUpReason = createLookup(REASONS);
const lookUpSentence = createLookup(MESSAGES);

/** Why a version was made. A reason that the user typed stays as it is. */
export function translateReason(reason: string): string {
  return language() === 'en' ? reason : (lookUpReason(reason) ?? reason);
}

/** An error, problem or note. The service joins these from sentences, and one that is not known stays English. */
export function translateMessage(message: string): string {
  if (language() === 'en') return message;
  const sentences = message.split(/(?<=\.) /).map((sentence) => {
    // A refusal may start with the name of the request's field.
    const chinese = lookUpSentence(sentence.replace(/^[a-z][\w.]*: |\.$/g, ''));
    return chinese ? chinese + (sentence.endsWith('.') ? '。' : '') : `${sentence} `;
  });
  return sentences.join('').trim();
}
