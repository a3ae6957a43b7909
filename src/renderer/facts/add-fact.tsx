import { type ReactNode, useState } from 'react';
import type { Kind } from '../../shared/api/facts.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { offerUndo } from '../service/write.ts';
import { GENERAL } from '../shell/projects.ts';
import { closeDialog, useProject } from '../shell/view.ts';
import { Choice } from '../ui/choice.tsx';
import { FormSheet } from '../ui/dialog.tsx';
import { Field, TextBox } from '../ui/fields.tsx';
import { KIND_ICONS, kindOptions } from './kinds.ts';
import { PlaceChoice, toPlace } from './place.tsx';
import { parseTags } from './tags.ts';

export function AddFact(): ReactNode {
  const [place, setPlace] = useState(useProject() ?? GENERAL);
  const [text, setText] = useState('');
  const [kind, setKind] = useState<Kind>('decision');
  const [key, setKey] = useState('');
  const [tags, setTags] = useState('');
  const add = async (): Promise<void> => {
    const { outcome, batch } = await api.addFact({
      text,
      kind,
      key: key.trim() || undefined,
      tags: parseTags(tags),
      ...toPlace(place),
    });
    offerUndo(t(`facts.outcome_${outcome}`), batch);
  };
  return (
    <FormSheet
      title={t('facts.add')}
      action={t('common.add')}
      isDisabled={!text.trim()}
      onSubmit={add}
      onClose={closeDialog}
    >
      <TextBox
        label={t('facts.text')}
        placeholder={t('facts.textExample')}
        value={text}
        onChange={setText}
        autoFocus
        required
      />
      <div className="columns">
        <div className="field">
          <span>{t('facts.appliesTo')}</span>
          <PlaceChoice value={place} onChange={setPlace} />
          {place === GENERAL && <small>{t('facts.generalHint')}</small>}
        </div>
        <div className="field">
          <span>{t('term.kind')}</span>
          <Choice
            label={t('term.kind')}
            icon={KIND_ICONS[kind]}
            value={kind}
            options={kindOptions()}
            onChange={setKind}
          />
        </div>
        <Field
          label={t('term.tags')}
          placeholder={t('facts.optional')}
          hint={t('facts.tagsHint')}
          value={tags}
          onChange={setTags}
        />
        <Field
          label={t('term.key')}
          placeholder={t('facts.optional')}
          hint={t('facts.keyHint')}
          value={key}
          onChange={setKey}
        />
      </div>
    </FormSheet>
  );
}
