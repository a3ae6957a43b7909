import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { Fact } from '../../shared/api/facts.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { hasCode, offerUndo } from '../service/write.ts';
import { Button } from '../ui/button.tsx';
import { TextBox } from '../ui/fields.tsx';
import { Fault } from '../ui/states.tsx';
import { useSubmit } from '../ui/use-submit.ts';
import { WordDiff } from '../ui/word-diff.tsx';

interface Draft {
  text: string;
  /** The fact as it was when the edit began. */
  base: Pick<Fact, 'text' | 'version'>;
}

/** By fact id. A draft outlives its editor, which goes when its row scrolls away or the screen changes. */
const useDrafts = create<Record<string, Draft | undefined>>(() => ({}));

interface EditorProps {
  fact: Fact;
  onClose(): void;
  /** What else saving changes, and what the button is then called. */
  also?: { edit: Pick<Fact, 'status'>; action: string; onSaved(): void };
}

export function FactEditor({ fact, onClose, also }: EditorProps): ReactNode {
  const [opened] = useState(fact);
  const draft = useDrafts((drafts) => drafts[fact.id]) ?? { text: opened.text, base: opened };
  const [newer, setNewer] = useState<Fact>();
  const close = (): void => {
    useDrafts.setState({ [fact.id]: undefined });
    onClose();
  };
  const { submit, pending, fault } = useSubmit(async () => {
    if (!also && !newer && draft.text === draft.base.text) return close();
    try {
      // A pin, a tag or a repeat makes a version too, but only a change of the text is in this edit's way.
      const seen = newer ?? draft.base;
      const version = fact.text === seen.text ? Math.max(fact.version, seen.version) : seen.version;
      const { batch } = await api.editFact({ id: fact.id, text: draft.text, version, ...also?.edit });
      offerUndo(t('common.saved'), batch);
      close();
      also?.onSaved();
    } catch (error) {
      if (!hasCode(error, 'stale')) throw error;
      setNewer((await api.getFact({ id: fact.id })).fact);
    }
  });

  return (
    <form className="stack tight grow" onSubmit={submit}>
      <TextBox
        label={t('facts.text')}
        value={draft.text}
        onChange={(text) => useDrafts.setState({ [fact.id]: { ...draft, text } })}
        onCancel={close}
        autoFocus
        required
      />
      {newer && (
        <div className="stack tight" role="alert">
          <p className="notice">{t('facts.stale')}</p>
          <blockquote className="quote">
            <WordDiff before={draft.base.text} after={newer.text} />
          </blockquote>
        </div>
      )}
      <Fault message={fault} />
      <div className="row end wrap">
        <Button look="quiet" keys="escape" onPress={close}>
          {t('common.cancel')}
        </Button>
        <Button type="submit" look="primary" keys="enter" isPending={pending} isDisabled={!draft.text.trim()}>
          {newer ? t('facts.saveAnyway') : (also?.action ?? t('common.save'))}
        </Button>
      </div>
    </form>
  );
}
