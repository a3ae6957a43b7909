import { anyOf } from './patterns.ts';

/**
 * Families of words that the classifier weighs as one feature each, so that a member seen rarely in training
 * borrows the weight of the others. They are matched against flattened text.
 */
export const SIGNALS = {
  question: anyOf(
    /\?$|^(?:(?:so|and|but|ok|also|hmm) )?(?:how|what|whats|why|which|where|who|is|are|isnt|does|did|do (?:i|we|you|u|they|people|most|all)|can|could|should|would|any)\b/,
    /[吗呢么]$|怎么|怎样|咋|为什么|为啥|是不是|有没有|要不要|能不能|哪[个些里款种]|多少|什么意思|啥意思|[什么啥]好$/,
  ),
  request: anyOf(
    /^(?:(?:please|pls|now|just|then|and|also|so|ok|lets) )*(?:add|fix|write|make|give|show|help|create|update|change|remove|delete|move|rename|run|rerun|check|look|find|explain|draft|plan|suggest|recommend|tell|try|start|set|build|generate|refactor|review|read|list|convert|implement|swap|redo|sort|pick|clean|take|get|put|keep it|go|do|send|open|wire|bump|split|drop|return|need|i need|i want)\b|\b(?:can|could) (?:you|u)\b/,
    /帮我|帮忙|给我|麻烦|^(?:你|请|先|再|顺便|然后)*(?:把|写|加|改|做|看|查|找|画|列|排|给|来|想|讲|跑|修|删|推荐|生成|解释)|[写加改做看查找画列排跑修删弄](?:一?下|个)/,
  ),
  /** Any verb that opens a sentence and takes an object, since the verbs of a request cannot all be listed. */
  order:
    /^(?:(?:please|pls|now|just|then|also) )*(?!(?:in|on|at|for|to|of|by|with|without|from|after|before|during|since|until|over|under|across|inside|outside|within|between|per|like|unlike|as|if|when|whenever|while|once|because|unless|where|though|although|and|but|so|or|not|only|all|both|half|even|is|are|was|its|thats|theres|heres|im|were|theyre|hes|shes|also|just|now|then|btw|fyi|remember|note|got|have|has|had)\b)[a-z]+(?<![^e]ed|[^s]s|[a-z]{3}ing|[^p]ly)(?: up| out)? (?:the|an?|this|that|these|those|it|them)\b/,
  absolute: anyOf(
    /^(?:(?:and|also|please|make sure (?:you|to)) )*(?:always|never|(?:dont|do not) ever) (?=[a-z])(?!(?:mind|seen|heard|said|got|had|been|the|an?|\w+ed)\b)/,
    /^(?:永远|禁止|不许|不准|严禁|一律)/,
  ),
  pointing: anyOf(
    /\b(?:this|that|these|those)\b(?! (?:repo|project|codebase|app|service|team|company|client|product|package|library|site))|\b(?:above|the other|the (?:first|second|last|same) one|option \w|line \d+|step \d|phase \d)\b/,
    /[这那](?:个|些|段|里|条|样|行|次|版|种)(?!项目|仓库|系统|服务|库|产品)|上面|刚才|第[一二三四]个/,
  ),
  pronoun: /^(?:(?:and|but|so) )?(?:it|its|they|theyre|them|he|she|that|thats|those|these)\b|^[它他她]/,
  passing: anyOf(
    /\b(?:for now|right now|today|tonight|this (?:time|once|one|morning|afternoon|week|weekend|pr|task|run|reply)|temporar\w+|just now|for the moment|at the moment|currently|yet|still|again|last night)\b/,
    /暂时|暂且|临时|这次|这回|本次|今天|今晚|昨晚|刚才|刚刚|这两天|这几天|这周|最近|先别|先不|先用|还是不|又/,
  ),
  fleeting: anyOf(
    /\b(?:for now|for today|just this once|this time|for the moment|temporarily|for this (?:one|reply|answer|task|run|pr))\b/,
    /暂时|暂且|临时[把改用换]|这一?[次回](?:先|就)|今天先/,
  ),
  undecided: anyOf(
    /\b(?:maybe|perhaps|idk|dunno|not sure (?:yet|about)|(?:we|i) (?:might|almost|nearly)|nothing (?:yet|decided)|decided nothing)\b/,
    /也许|或许|说不定|没准|没想好|还没定|再说吧|也不一定|^可能/,
  ),
  unsure: anyOf(
    /\b(?:maybe|might|perhaps|probably|not sure|idk|dunno|i think|i guess|seems?|looks like|thinking (?:about|of)|what if|if we|if i|would|could|wish|suppose|hypothetical\w*)\b/,
    /可能|也许|或许|说不定|好像|感觉|大概|要是|假如|假设|如果|万一|考虑|没想好|还没定|不一定|再说/,
  ),
  hearsay: anyOf(
    /\b(?:says?|said|claims?|reckons|thinks|wants|suggested|swears|according to|i read|i heard|apparently|blog|article|tutorial|reddit|my friend|old company)\b/,
    /据说|听说|有人说|[上里]说|写着|文章|教程|博客|网上|别人|朋友|上家|隔壁|[他她]们?说|说[他她]|(?<![我你])觉得/,
  ),
  standing: anyOf(
    /\b(?:always|never|every|all|any(?:thing)?|only|from now on|going forward|in future|by default|usually|ever|everywhere|everything|nothing|whenever|no exceptions)\b/,
    /一律|统一|(?<![首成])都|以后|今后|往后|一直|永远|从来|从不|所有|任何|每[个次条张天周]|凡是|一向|平时|习惯|长期|固定|默认/,
  ),
  lasting: anyOf(
    /\b(?:from (?:now|here|today) on|going forward|in (?:the )?future|for good|permanently|whenever|every time|by default|as a (?:general )?rule|in general|(?:in|on|for|across) (?:this|every|any|all(?: of)?(?: my)?) (?:repo|project|codebase|app)s?|everywhere|keep in mind|bear in mind)\b/,
    /(?:以后|今后|往后)(?!再|有空|可能)|从(?:现在|今天)[开起]|一律|统一|永远|凡是|一向|一贯|(?:不管|无论|不论|所有|任何)\S{0,3}(?:项目|仓库|时候|情况)|(?:这个?|本)(?:项目|仓库)/,
  ),
  coaching: anyOf(
    /\b(?:(?:when|if|whenever) (?:i|im|you)|(?:ask|tell|give|show|call|treat) me|(?:with|for) me|your (?:answers|replies)|stop \w+ing)\b/,
    /问我|跟我|叫我|回答|回复|别[老总每再]|给我的/,
  ),
  naming: anyOf(
    /^(?:(?:the|our|my) )?(?:[\w-]+ ){1,3}(?:is|are) (?:called |on |in )?(?!\w+(?:ing|ed)$|fine|good|ok|wrong|better|broken|slow|down|red)[\w./-]+(?: [\d.]+)?(?:,|$)|\b(?:we|i) use\b/,
    /(?:是|用|用的|叫|走) ?[a-z][\w.-]+/,
  ),
  rule: anyOf(
    /\b(?:convention|policy|rule|standard|banned|forbid\w*|not allowed|must|ha(?:s|ve) to|required?|mandat\w+|compliance|legal|contract|enforced|off limits)\b/,
    /规范|约定|规定|规矩|要求|禁止|不许|不准|不允许|不得|必须|不能|合规|合同|口径/,
  ),
  ours: anyOf(
    /\b(?:our|ours|for us|we (?:use|run|deploy|keep|call|only|dont use|never|always|are on)|were on|(?:this|the) (?:repo|project|codebase|app|service|team|company|client))\b/,
    /我们|咱们?|(?:这个?|本)(?:项目|仓库|系统|服务)|团队|组里|公司|甲方/,
  ),
  place: anyOf(
    /\b(?:prod|production|staging|ci|cluster|warehouse|vendor|legacy|on-?prem|lives? (?:in|at|on|under)|runs? on|go(?:es)? (?:through|thru|via|in|under|next to|beside)|is called|means|hosted|pinned|capped|limit)\b/,
    /线上|生产|预发|测试环境|集群|部署在|跑在|放在|存在|用的是?|叫|指的是|代表|最多|上限/,
  ),
  limit: anyOf(
    /\b(?:expires?|lasts?|valid|limited|capped|kept|retained|free|due|allowed|at (?:most|least)|up to|max(?:imum)?)\b(?: \w+){0,2} \d/,
    /(?:有效期|期限|上限|最多|至少|保留|不超过)[^,]{0,6}\d|\d[^,]{0,4}(?:过期|有效|失效)/,
  ),
  decided: anyOf(
    /\b(?:decided|decision|settled|agreed|chose|picked|went with|going with|sticking with|switched|migrated|moved (?:to|from|off)|ruled out|standardi[sz]\w+|no longer|signed off)\b/,
    /决定|定了|就定|敲定|拍板|定下|结论|选了|迁到|换成.*了|不再/,
  ),
  revalued: anyOf(
    /\b(?:port|url|host|domain|version|timeout|limit|region|branch) (?:is now|has (?:changed|moved) to|(?:changed|moved) to|is \S+ now)\b/,
    /(?:端口|地址|域名|版本|超时|时间|上限|分支)(?:已经?)?(?:[改换][成为到]|升到).{1,30}了/,
  ),
  trait: anyOf(
    /^(?:im|i am) (?:\w+ ){0,2}(?:colou?r ?blind|blind|deaf|dyslexic|autistic|diabetic|allergic|intolerant|asthmatic|vegan|vegetarian|left.handed|retired|pregnant)\b/,
    /^(?:im|i am) (?:\w+, (?:\w+ )?)?an? (?:(?!bit|little|lot)\S+ ){0,2}(?:teacher|nurse|doctor|engineer|dev|developer|programmer|designer|student|lawyer|manager|researcher|scientist|analyst|writer|accountant)\b/,
    /^我(?:叫.{1,4},)?是.{0,8}(?:老师|医生|护士|工程师|程序员|开发者?|设计师|学生|律师|经理|会计|做.{2,6}的)(?:,|$)/,
    /^我(?:是|有)?.{0,4}(?:色盲|色弱|过敏|不耐受|左撇子)/,
  ),
  /** What the project is. */
  founding: anyOf(
    /\b(?:im|i am|were|we are) (?:building|making|writing|developing|starting|creating|working on) an? (?:[\w-]+ ){0,3}(?:project|app|application|tool|cli|site|website|game|library|platform|marketplace|saas|bot|extension|plugin|product|service|api|backend|tracker)\b/,
    /\bthis (?:repo|repository|project|codebase) is an? (?!mess|bit|little (?:bit|messy)|lot|disaster|nightmare|pain)(?:[\w-]+ ){1,4}(?:for|that|to)\b/,
    /^我们?(?:正?在|要|想|打算)(?:做|开发|搭)一?[个款][^,]{0,14}(?:项目|应用|app|小程序|网站|工具|游戏|平台|系统|插件|机器人)(?:,|$)/,
  ),
  trap: anyOf(
    /\b(?:gotcha|silently|heads up|turns out|hard way|bit(?:ten)? us|beware|watch out|careful|otherwise|even though|no error)\b/,
    /坑|教训|吃过亏|栽过|注意|小心|千万|否则|不然|不报错|才发现|才生效/,
  ),
  aside: anyOf(
    /\b(?:btw|fyi|by the way|for context|for the record|note that|keep in mind|bear in mind|remember(?! to)|so you know|if that (?:helps|matters)|for (?:future )?reference)\b/,
    /对了|顺便说|背景|记住|记一下|记着|说一声|提醒下|补充/,
  ),
  self: anyOf(
    /^(?:im|i am|ive|i have|i (?:live|work|use|run|teach|only|dont|cant|never|always)|my)\b/,
    /^(?:我(?!们)|本人|家里)/,
  ),
  taste: anyOf(
    /\b(?:prefer|like|love|hate|dislike|cant stand|rather|favou?rite)\b/,
    /喜欢|讨厌|偏好|偏爱|偏向|不爱|爱[看吃喝用]|受不了/,
  ),
  life: anyOf(
    /\b(?:allerg\w+|intoleran\w+|diabet\w+|vegan|vegetarian|chronic|wife|husband|partner|daughter|son|kids?|years|for a living|native|background)\b/,
    /过敏|不耐受|慢性|[病症炎]|吃素|老婆|老公|女儿|儿子|孩子|[爸妈]|出身|从小|常年|多年|母语/,
  ),
  wanted: anyOf(
    /\b(?:should|shouldnt|needs? to|(?:we|i) (?:need|want|dont need|dont want)|lets|instead|supposed to|id like)\b/,
    /应该|不该|需要|要加|改成|没必要|想要|按理/,
  ),
  broken: anyOf(
    /\b(?:broken|wrong|fail(?:s|ed|ing)|missing|bug|issue|problem|not working|doesnt work|isnt|stuck|seeing|getting)\b/,
    /不对|报错|挂了|坏了|失败|问题|少了|漏了|没了|卡[住在死]|不行/,
  ),
  verdict: anyOf(
    /\b(?:(?:is|are|looks?|sounds?|seems?) (?:fine|good|ok|great|better|nicer|enough)|im (?:fine|ok|happy) w)|^(?:no|nah|nope|yes|yep|yeah|y|k|agreed)\b/,
    /就行$|挺好|不错|好看|没问题|^(?:不对|不是|可以|好的)/,
  ),
  you: /\b(?:you|your|youre|u)\b|你/,
  reason: anyOf(/\b(?:because|since|cause|cuz|thats (?:why|how)|so that)\b/, /因为|所以|省得|免得|方便|为了/),
} satisfies Record<string, RegExp>;

/** Signs of talk about the code in hand. They are matched against the text as typed. */
export const MARKS = {
  identifier: /\b[a-z]{2,}[A-Z][a-z]+|\b[A-Z][a-z]+[A-Z][a-z]+[A-Z]|\w\(\)/,
  file: /[\w-]\.(?:go|tsx?|jsx?|py|rs|rb|java|kt|md|log|json|toml|ya?ml|sql|c|cpp|h|cs|vue)\b/,
  mention: /(?:^|\s)@[\w.]{1,40}\/|\.\.?\/\w|\/(?:Users|home|tmp)\//,
  command: /`[^`\s]{1,40} [^`]{1,80}`|\s--[a-z]/,
  numbered:
    /\.\w{1,4}:\d|\b(?:[Ll]ines?|[Ii]tems?|[Pp]hase|[Ss]tep|[Ss]tage|[Oo]ption|[Pp]art) \d|#\d{1,3}\b|\b[DQ]\d\b|第 ?\d+ ?[行条步点]/,
  shouting: /\b(?:NOT|NO|ALL|ONLY|EVERY|ALREADY|AND|BOTH|ALSO|WHOLE|[A-Z]{2,}N['’]T)\b/,
  trailing: /\.{3}|…/,
} satisfies Record<string, RegExp>;
