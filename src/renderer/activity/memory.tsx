import { EyeOff, Pencil, ThumbsDown, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Memory, Parts } from '../../shared/api/recall.ts';
import { FactEditor } from '../facts/editor.tsx';
import { formatScore } from '../language/format.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { attempt, change } from '../service/write.ts';
import { href } from '../shell/route.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Loaded } from '../ui/states.tsx';
import { notify } from '../ui/toasts.ts';

const MULTIPLIERS = ['weight', 'feedback'];

/** The parts of a score that had an effect. */
function Why({ memory: { parts, matched } }: { memory: Memory }): ReactNode {
  const telling = (Object.entries(parts) as [keyof Parts, number][]).filter(([part, value]) =>
    MULTIPLIERS.includes(part) ? value < 0.995 : value >= 0.005,
  );
  return (
    <p className="meta wrap">
      {telling.map(([part, value]) => (
        <span key={part}>
          {t(`activity.part_${part}`)} <b className="figure">{formatScore(value)}</b>
        </span>
      ))}
      {matched.length > 0 && (
        <span className="clip">{t('activity.matched', { words: matched.join(', ') })}</span>
      )}
    </p>
  );
}

function Score({ score, minScore }: { score: number; minScore: number }): ReactNode {
  return (
    <div
      className={score >= minScore ? 'score passed' : 'score'}
      title={`${t('activity.score')} ${formatScore(score)} · ${t('activity.threshold')} ${formatScore(minScore)}`}
    >
      <strong className="figure">{formatScore(score)}</strong>
      <span className="gauge">
        <i style={{ width: `${score * 100}%` }} />
        <b style={{ left: `${minScore * 100}%` }} />
      </span>
    </div>
  );
}

/** A receipt holds the fact as it was sent, so the editor starts from the fact as it is now. */
function EditInPlace({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const { data, isFetchedAfterMount, ...query } = useRead('getFact', { id });
  return (
    <Loaded query={{ ...query, data: isFetchedAfterMount ? data : undefined }}>
      {({ fact }) => <FactEditor fact={fact} onClose={onClose} />}
    </Loaded>
  );
}

function WrongButton({ memory, receiptId }: { memory: Memory; receiptId: string }): ReactNode {
  const mark = (wrong: boolean): Promise<unknown> =>
    attempt(api.markWrong({ id: receiptId, memoryId: memory.id, wrong }));
  const toggle = async (): Promise<void> => {
    if ((await mark(!memory.wrong)) && !memory.wrong)
      notify({ message: t('activity.didMarkWrong'), undo: () => mark(false) });
  };
  return (
    <Button look="quiet" icon={memory.wrong ? Undo2 : ThumbsDown} onPress={toggle}>
      {t(memory.wrong ? 'activity.notWrong' : 'activity.wrong')}
    </Button>
  );
}

/** An opening block is not ranked, so no mark would keep a fact out of it. */
function ForgetButton({ id }: { id: string }): ReactNode {
  const forget = (): Promise<boolean> =>
    change(t('facts.didForget', { count: 1 }), api.editFact({ id, status: 'forgotten' }));
  return (
    <Button look="quiet" icon={EyeOff} onPress={forget}>
      {t('facts.forget')}
    </Button>
  );
}

export function MemoryView({
  memory,
  minScore,
  receiptId,
}: {
  memory: Memory;
  minScore: number;
  receiptId?: string;
}): ReactNode {
  const { id, layer, place, miss, sessionId } = memory;
  const [isEditing, setEditing] = useState(false);
  const link =
    layer === 'fact'
      ? href('facts', id)
      : href('sessions', sessionId ?? undefined, { turn: layer === 'turn' ? id : undefined });
  const wasRanked = place !== 'opening' && place !== 'correction';
  return (
    <li className="memory">
      {isEditing ? (
        <EditInPlace id={id} onClose={() => setEditing(false)} />
      ) : (
        <div className="row top">
          <a className="clamp grow" href={link}>
            {memory.excerpt ?? memory.text}
          </a>
          {wasRanked && <Score score={memory.score} minScore={minScore} />}
        </div>
      )}
      <div className="row wrap">
        <Badge>{t(`term.layer_${layer}`)}</Badge>
        {place && place !== 'prompt' && <Badge tone="accent">{t(`activity.place_${place}`)}</Badge>}
        {miss && <Badge>{t(`activity.miss_${miss}`)}</Badge>}
        {memory.wrong && <Badge tone="danger">{t('activity.markedWrong')}</Badge>}
        {wasRanked && <Why memory={memory} />}
        <div className="row end memory-actions">
          {receiptId && wasRanked && !miss && <WrongButton memory={memory} receiptId={receiptId} />}
          {place === 'opening' && layer === 'fact' && <ForgetButton id={id} />}
          {layer === 'fact' && (
            <Button look="quiet" icon={Pencil} onPress={() => setEditing(true)}>
              {t('common.edit')}
            </Button>
          )}
        </div>
      </div>
    </li>
  );
}
