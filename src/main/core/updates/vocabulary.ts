/** Closed classes of words, with one meaning to a group. The first word of a group names it. */
const GROUPS = {
  /** Says where, or for whom, a statement holds. Statements that differ in one of these are true together. */
  qualifier: `production prod 生产 生产环境 线上 正式环境 | staging 预发 预发布 | development dev 开发环境 | qa 测试环境 |
    local locally 本地 | frontend front-end 前端 | backend back-end 后端 | ios | android 安卓 | desktop 桌面 |
    internal 内部 内网 | external 外部 对外 外网 | domestic 国内 | overseas international 海外 国外 | legacy |
    weekend weekends 周末 | weekday weekdays 工作日 | wife 老婆 妻子 | husband 老公 丈夫 | partner girlfriend boyfriend 对象
    女朋友 男朋友 | mother mom mum 妈 妈妈 母亲 我妈 | father dad 爸 爸爸 父亲 我爸 | parents 父母 爸妈 | son 儿子 |
    daughter 女儿 | sister 姐 姐姐 妹 妹妹 | brother 哥 哥哥 弟 弟弟 | colleague coworker teammate 同事 |
    flatmate roommate 室友 | friend 朋友 | he his 他 | she her 她`,
  /** Turns the meaning of a value around. */
  bound: `max maximum at_most no_more_than up_to under below ceiling cap capped 最多 最大 最高 上限 不超过 不能超过 不得超过 别超过 以内 |
    min minimum at_least above 以上 最少 最小 最低 至少 下限 不低于 不少于 | before 之前 以前 | after 之后 | up 向上 | down 向下`,
  unit: `ms millisecond milliseconds 毫秒 | second seconds sec secs 秒 秒钟 每秒 | minute minutes min mins 分钟 每分钟 |
    hour hours hr hrs h hourly 小时 | day days daily 天 每天 每日 | week weeks weekly 周 星期 每周 |
    month months monthly 月 个月 每月 每个月 | year years yearly annually 年 每年 | kb | mb m | gb g | tb |
    kg kilos 公斤 | lb lbs pounds | 斤 | mg | km 公里 | miles | % percent | am | pm |
    $ dollars usd 美元 | € euros eur 欧元 | £ gbp | ¥ yuan 元 块 块钱`,
  date: `monday mondays 周一 星期一 | tuesday tuesdays 周二 星期二 | wednesday wednesdays 周三 星期三 |
    thursday thursdays 周四 星期四 | friday fridays 周五 星期五 | saturday saturdays 周六 星期六 |
    sunday sundays 周日 周天 星期日 星期天 | january 一月 | february 二月 | march 三月 | april 四月 | may 五月 | june 六月 |
    july 七月 | august 八月 | september 九月 | october 十月 | november 十一月 | december 十二月`,
  number: `0 zero | 1 one once | 2 two twice | 3 three | 4 four | 5 five | 6 six | 7 seven | 8 eight | 9 nine | 10 ten |
    11 eleven | 12 twelve | 15 fifteen | 20 twenty | 30 thirty | 40 forty | 50 fifty | 60 sixty | 90 ninety | 100 hundred`,
  word: `database db 数据库 | repository repo 仓库 | application app 应用 | configuration config 配置 | documentation docs 文档 |
    pull_request pull_requests pr prs |
    environment env 环境 | directory folder dir 目录 | authentication auth | port 端口 | api 接口 | color colour | kept keep keeps stored store stores | 会话 session sessions |
    answer answers reply replies respond response responses 回答 回复 | short brief concise terse 简短 简洁 精简 |
    allergic allergy allergies 过敏 | release releases 发版 | dependency dependencies deps 依赖 | email emails mail 邮件 |
    delete deletes deleted deleting purge purged 删除 | indent indents indented indentation 缩进 | timeout timeouts time_out times_out 超时 |
    log logs logging logged 日志 | backup backups backed_up 备份 | comment comments 注释 | cache caches cached caching 缓存 |
    deploy deploys deployed deploying deployment deployments 部署 |
    free 免费 | expire expires expired expiry expiration 过期 有效期 | retry retries retried retrying 重试 | trial trials 试用 试用期 |
    refund refunds refunded 退款 | password passwords 密码 | upload uploads uploaded uploading 上传 | branch branches 分支 |
    price prices 价格 | invoice invoices 发票 | token tokens 令牌 | 周会 | 从库 | 全量 | 小程序 | work works working 上班 工作 | live lives living 住 住在 定居`,
} as const;

export type TermKind = keyof typeof GROUPS;

export const VOCABULARY: ReadonlyMap<string, { kind: TermKind; name: string }> = new Map(
  Object.entries(GROUPS).flatMap(([kind, groups]) =>
    groups.split('|').flatMap((group) => {
      const words = group.trim().split(/\s+/);
      return words.map((word) => [word, { kind: kind as TermKind, name: words[0]! }] as const);
    }),
  ),
);

/** Words that a rewording adds or drops without saying anything else. */
export const LIGHT_WORDS: ReadonlySet<string> = new Set(
  `run running built build written write handled handles handle managed manages hosted hosts served serves sit sits happen
  happens based defined follow follows called named name stored kept keep keeps live lives put end ends last lasts take
  takes make made stick rely work works want find reach hit come comes go say mean long good way rest same single
  whole across everywhere project repo repository codebase code team system side type format standard version tool
  framework library value size number limit time rule new right sure decided settled chose picked agreed going taken powered
  写 跑 靠 拿 按 算 接 管 说 看 找 人 点 次 库 值 端 项目 仓库 工程 代码 系统 团队 版本 框架 工具 类型 格式 规范 标准 方式 地方 一套
  基于 进行 存放 位于 设置 配置 直接 工作 时间 操作 处理 实现 开发 出现 涉及 固定 名字 习惯 决定`.split(
    /\s+/,
  ),
);

/** Time units in seconds, so that "two hours" equals "120 minutes". */
export const SECONDS: Readonly<Record<string, number>> = {
  ms: 0.001,
  second: 1,
  minute: 60,
  hour: 3600,
  day: 86_400,
  week: 604_800,
};

const DIGITS = '零一二三四五六七八九';
const POWERS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

/** Reads a numeral such as 两千五百 or 十五. */
export function readChineseNumber(numeral: string): number {
  let total = 0;
  let digit = 0;
  for (const character of numeral.replaceAll('两', '二')) {
    if (DIGITS.includes(character)) {
      digit = digit * 10 + DIGITS.indexOf(character);
      continue;
    }
    total = character === '万' ? (total + digit || 1) * 10_000 : total + (digit || 1) * POWERS[character]!;
    digit = 0;
  }
  return total + digit;
}
