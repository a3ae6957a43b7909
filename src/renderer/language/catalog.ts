import { activity } from '../activity/text.ts';
import { connect } from '../connect/text.ts';
import { facts } from '../facts/text.ts';
import { overview } from '../overview/text.ts';
import { review } from '../review/text.ts';
import { sessions } from '../sessions/text.ts';
import { setting } from '../settings/setting-text.ts';
import { choice, settings } from '../settings/text.ts';
import { shell } from '../shell/text.ts';
import { transfer } from '../transfer/text.ts';
import { upkeep } from '../upkeep/text.ts';
import { common, term } from './common.ts';

export const catalog = {
  common,
  term,
  shell,
  overview,
  facts,
  review,
  activity,
  sessions,
  connect,
  upkeep,
  transfer,
  settings,
  setting,
  choice,
};
